# The hooks for specs take no file names and always run: a spec's output also depends on the files that it names,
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
# This one takes the commit's files, so that a repository can adopt it without first mending every old manifest.
- id: virtwave-manifests
  name: virtwave check --manifests
  description: Report every mistake in the Kubernetes manifests that a commit touches.
  entry: virtwave check --manifests --allow-empty
  language: golang
  files: \.(ya?ml|json)$
  require_serial: true
