# Marks the findings of `virtwave check` on the lines of each pull request, and posts `virtwave plan` on it.
# It fails on a mistake, and on a destructive change that the specs do not accept.
# Copy it to .github/workflows/, and set the repository variables VIRTWAVE_REPOSITORY (owner/name of
# your copy of virtwave) and VIRTWAVE_REF (a commit or tag in it).
# If the repository has code scanning, also set VIRTWAVE_SARIF to true.
name: virtwave plan
on: pull_request
permissions:
  contents: read
  pull-requests: write
  # These two are only for code scanning.
  actions: read
  security-events: write
jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      # In a dot-folder, so that its examples are not taken for your specs.
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.VIRTWAVE_REPOSITORY }}
          ref: ${{ vars.VIRTWAVE_REF }}
          path: .virtwave
      - uses: actions/setup-go@v5
        with:
          go-version-file: .virtwave/go.mod
          cache-dependency-path: .virtwave/go.sum
      - run: go install -C .virtwave ./cmd/virtwave
      - name: Check
        run: virtwave check --allow-empty . --format github
      # Findings make it exit 1, and have failed the step above already.
      - name: Write SARIF
        id: sarif
        if: ${{ !cancelled() && vars.VIRTWAVE_SARIF == 'true' }}
        run: virtwave check --allow-empty . --format sarif > "$RUNNER_TEMP/virtwave.sarif" || test -s "$RUNNER_TEMP/virtwave.sarif"
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.sarif.outcome == 'success' }}
        with:
          sarif_file: ${{ runner.temp }}/virtwave.sarif
          category: virtwave
      - name: Plan
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: virtwave plan --allow-empty --base "$BASE" . --format markdown > "$RUNNER_TEMP/plan.md"
      # A pull request from a fork gets no token that can comment.
      - name: Comment
        if: ${{ !cancelled() && !github.event.pull_request.head.repo.fork }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          if [ -s "$RUNNER_TEMP/plan.md" ]; then
            gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/plan.md" --edit-last --create-if-none
          fi
