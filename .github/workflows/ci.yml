name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    # Ubuntu has its browsers only as snaps.
    container:
      image: rust:1.95-bookworm
      # The tests of Ray run in a network namespace of their own.
      options: --privileged
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: apt-get update && apt-get install -y python3-venv
      - run: rustup component add clippy rustfmt && rustup target add wasm32-unknown-unknown
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      # The tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo test --locked

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [everything, other-systems]
    strategy:
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup default 1.95
      - run: cargo install --locked --path crates/plywise-cli --root dist
      - run: pip install maturin && maturin build --release --out dist/wheels
      - uses: actions/upload-artifact@v4
        with:
          name: plywise-${{ github.ref_name }}-${{ runner.os }}-${{ runner.arch }}
          path: |
            dist/bin
            dist/wheels
            LICENSE-*
