# Tests on Linux, macOS and Windows. A tag that starts with v, or a run started by hand, also builds
# each system's wheel and executable, and keeps them as artifacts. Nothing is published.
name: CI
on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - run: rustup update --no-self-update stable
      - run: cargo test --locked --test systems -- --include-ignored
      # The other tests use a Unix shell, /proc and Landlock.
      - if: runner.os == 'Linux'
        run: cargo test --locked

  package:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: test
    strategy:
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update --no-self-update stable
      - run: .ci/package dist --release
      - name: Try the wheel
        run: |
          python -m pip install --no-index dist/*.whl
          parlour check mancala examples/class/synthetic-correct.py
      - uses: actions/upload-artifact@v7
        with:
          name: parlour-${{ runner.os }}
          path: dist
          if-no-files-found: error
