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
  linux:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        script: [run, platforms]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/${{ matrix.script }}

  # The tests of the command and of the C programs need Linux on x86-64.
  library:
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04-arm, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v7
      - run: "cargo test --locked --package sumsolve --no-default-features --lib --test it -- --skip c_api::"
      - run: cargo run --locked -- --check '[clobber_1xn] XOXOXO {B loss}'

  archive-and-wheel:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        # An older Linux gives files that need only an older glibc.
        system: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: .ci/pack dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: dist
          if-no-files-found: error

  package-and-page:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: |
          for folder in bindings/js web; do
            npm --prefix "$folder" ci
            npm --prefix "$folder" run build
          done
          mkdir dist
          npm pack --pack-destination dist ./bindings/js
          tar -czf dist/sumsolve-page.tar.gz -C web/dist .
      - uses: actions/upload-artifact@v7
        with:
          name: webassembly
          path: dist
          if-no-files-found: error

  draft-release:
    if: github.ref_type == 'tag'
    needs: [linux, library, archive-and-wheel, package-and-page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" --notes "See CHANGELOG.md." dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
