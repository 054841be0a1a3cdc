name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        command: [make test, make race, make lint, .ci/check-packaging, make webhooks, make e2e]
    env:
      VIRTWAVE_TEST_TOOLS: "1"
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/install-tools >> "$GITHUB_PATH"
      # The end-to-end tests run in a user namespace.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ${{ matrix.command }}
  guest:
    runs-on: ubuntu-latest
    # The guest is built from Debian's apt sources, and both the build and QEMU make namespaces.
    container:
      image: golang:1.26-bookworm
      options: --privileged
    env:
      # The checkout belongs to another user, so git would refuse to describe it.
      GOFLAGS: -buildvcs=false
    steps:
      - uses: actions/checkout@v4
      - run: make guest
