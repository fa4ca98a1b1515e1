# A tag builds every artifact, and attaches them to a draft release. Nothing goes to a registry.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/tools
      - run: release/native.sh
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/release

  draft:
    needs: native
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/tools
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          path: dist/release
          merge-multiple: true
      - run: rustup target add wasm32-unknown-unknown
      - run: release/portable.sh
      - run: release/try.sh
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md dist/release/*
        env:
          GH_TOKEN: ${{ github.token }}
