name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - run: bash .ci/run

  install:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: bash .ci/install

  # `checks` has x86-64 Linux and the oldest Rust. These have the other systems and the newest.
  systems:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: stable
      CARGO_PROFILE_DEV_DEBUG: "false"
      CARGO_INCREMENTAL: "0"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --no-self-update
      # A test runs the commands for GNU parallel that the docs show.
      - if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -qq -y parallel
      - if: runner.os == 'macOS'
        run: brew install parallel
      - run: cargo test --locked --no-fail-fast
      - run: pip install --config-settings build-args='--profile dev' . numpy pandas pytest pytest-timeout scipy
      # The other tests of the package need signals, or a cluster.
      - run: pytest crates/pavane-py/tests/test_{best,exports,matrices,pickles,problems,shapes}.py

  action:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: ./
        with:
          list: data/counts.tsv
          row-limit: 5m
