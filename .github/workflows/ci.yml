name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # With one setting for all, the linter, the builds and the tests share what is compiled.
  GOFLAGS: -trimpath

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - name: Install the tools
        run: |
          .ci/tools >> "$GITHUB_PATH"
          sudo apt-get update -qq
          sudo apt-get install -y -qq python3-yaml python3-numpy python3-pandas python3-openpyxl
      - run: go mod tidy -diff
      - run: make lint
      - run: make packages
      - run: make test
      - run: make test TESTFLAGS=-race
      - run: make fuzz
      - run: make test-install

  dist:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the version comes from the tags
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make dist
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: sluice-${{ github.ref_name }}
          path: dist/
