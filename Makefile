GO ?= go
PLATFORMS := linux/arm64 darwin/arm64 windows/amd64

.PHONY: build packages test lint cross bench clean

build:
	CGO_ENABLED=0 $(GO) build -trimpath -o bin/ ./cmd/...

# Installs the npm packages that tests and examples use. Without them, those tests are skipped.
packages:
	for manifest in testdata/*/*/package.json; do \
		(cd "$${manifest%/*}" && npm install --no-package-lock --ignore-scripts --no-audit --no-fund) || exit 1; \
	done

# make test TESTFLAGS=-race runs them under the race detector.
test:
	$(GO) test -trimpath -timeout 40m $(TESTFLAGS) ./...

lint:
	$(GO) vet -trimpath ./...
	golangci-lint run
	ruff check .
	mypy

cross:
	for platform in $(PLATFORMS); do \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} $(GO) build -trimpath ./... || exit 1; \
	done

# Repeats the figures in docs/performance.md.
bench: build
	node testdata/bench/compare.js bin/sluice
	CGO_ENABLED=0 $(GO) test -run '^$$' -bench . -p 1 -timeout 30m ./...

clean:
	rm -rf bin dist
