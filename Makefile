VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
FUZZ_RUNS ?= 5000
FUZZ_SEED ?= 1

.PHONY: build packages test fuzz lint dist test-install bench clean

build:
	CGO_ENABLED=0 go build -trimpath -o bin/ ./cmd/...

# Installs the npm packages that tests and examples use. Without them, those tests are skipped.
packages:
	for manifest in testdata/*/*/package.json; do \
		(cd "$${manifest%/*}" && npm install --no-package-lock --ignore-scripts --no-audit --no-fund) || exit 1; \
	done

# make test TESTFLAGS=-race runs them under the race detector.
test:
	go test -trimpath -timeout 40m $(TESTFLAGS) ./...

fuzz:
	.ci/fuzz $(FUZZ_RUNS) $(FUZZ_SEED)

lint:
	go vet -trimpath ./...
	golangci-lint run
	ruff check .
	mypy
	actionlint .github/workflows/*.yml

dist:
	.ci/dist dist $(VERSION) $(PLATFORMS)

test-install:
	.ci/test-install

# Repeats the figures in docs/performance.md.
bench: build
	node testdata/bench/compare.js bin/sluice
	CGO_ENABLED=0 go test -run '^$$' -bench . -p 1 -timeout 30m ./...

clean:
	rm -rf bin dist
