GO ?= go
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
FUZZTIME ?= 3m

.PHONY: build test race e2e webhooks guest lint golden fuzz bench dist

build:
	CGO_ENABLED=0 $(GO) build -ldflags '-X main.version=$(VERSION)' -o bin/virtwave ./cmd/virtwave

test:
	$(GO) test ./...

# Needs a C compiler. -short leaves out the longest property test, which the detector would slow tenfold.
# Without GORACE, each of the hundreds of commands that the tests run would sleep a second as it exits.
race:
	GORACE=atexit_sleep_ms=0 $(GO) test -race -short ./...

# Runs against a real Argo CD; see docs/e2e.md. E2E_FLAGS goes to go test.
e2e: build
	GO=$(GO) e2e/run.sh $(E2E_FLAGS)

# Runs the Machine API operator's admission webhooks; see docs/e2e.md.
webhooks: build
	cd e2e/machineapi && PATH="$(CURDIR)/bin:$$PATH" $(GO) test -count=1 -v ./...

# Boots a rendered VM under QEMU; see docs/guest-test.md.
guest: build
	GO=$(GO) e2e/guest/run.sh

lint:
	$(GO) vet ./...
	golangci-lint run ./...
	cd e2e && $(GO) vet -tags guest ./... && golangci-lint run --build-tags guest ./...
	cd e2e/machineapi && $(GO) vet ./... && golangci-lint run ./...

# Rewrites every generated and golden file. Read the diff: a golden guards only what was right.
golden:
	$(GO) test ./generator -count=1 -update
	$(GO) test ./cmd/virtwave -count=1 -run TestScripts -update

fuzz:
	$(GO) test ./generator -run '^$$' -fuzz FuzzSpec -fuzztime $(FUZZTIME)
	$(GO) test ./generator -run '^$$' -fuzz FuzzResourceList -fuzztime $(FUZZTIME)

# Needs Linux, helm and kustomize.
bench: build
	$(GO) run ./bench

dist:
	$(GO) run ./internal/dist $(VERSION)
