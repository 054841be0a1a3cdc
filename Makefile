GO ?= go

.PHONY: build test lint golden

build:
	CGO_ENABLED=0 $(GO) build -o bin/virtwave ./cmd/virtwave

test:
	$(GO) test ./...

lint:
	$(GO) vet ./...
	golangci-lint run ./...

# Rewrites every generated and golden file. Read the diff: a golden guards only what was right.
golden:
	$(GO) test ./generator ./cmd/virtwave -count=1 -update
