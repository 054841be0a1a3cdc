# The hooks take no file names and always run: a spec's output also depends on the files that it names,
# and on other specs. Rendering a whole repository takes less time than working out which of those changed.
- id: virtwave-render
  name: virtwave render
  description: Write every spec's tree, and fail if that changed or created a file.
  entry: virtwave render --fail-on-change --allow-empty -o . .
  language: golang
  pass_filenames: false
  always_run: true
- id: virtwave-check
  name: virtwave check
  description: Report every mistake in every spec.
  entry: virtwave check --allow-empty .
  language: golang
  pass_filenames: false
  always_run: true
- id: virtwave-plan
  name: virtwave plan
  description: Stop a commit that would lose data, cause an outage or need a step by hand.
  entry: virtwave plan --allow-empty --base HEAD .
  language: golang
  pass_filenames: false
  always_run: true
