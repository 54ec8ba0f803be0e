# Builds an archive for each system, tries it, and for a tag drafts a release of them.
# It passes actionlint, but has never been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The web runtime is WebAssembly, so one build serves every system.
  runtime:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/build-runtime
      - uses: actions/upload-artifact@v4
        with:
          name: runtime
          path: crates/truename-cli/runtime

  archive:
    needs: runtime
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu, since a binary needs a C library at least as new as its builder's.
        system: [ubuntu-22.04, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: runtime
          path: crates/truename-cli/runtime
      - name: Mark the runtime as newer than the source that it was built from
        run: touch crates/truename-cli/runtime/sources.txt
      - run: rustup update stable
      # The cryptography has assembly, for which Windows has no assembler.
      - if: runner.os == 'Windows'
        run: echo AWS_LC_SYS_PREBUILT_NASM=1 >>"$GITHUB_ENV"
      - id: pack
        run: |
          archive=$(scripts/pack)
          echo "archive=$archive" >>"$GITHUB_OUTPUT"
      - run: scripts/try-archive "$ARCHIVE"
        env:
          ARCHIVE: ${{ steps.pack.outputs.archive }}
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: ${{ steps.pack.outputs.archive }}

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archive-*
          merge-multiple: true
      - run: sha256sum truename-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes "See CHANGELOG.md." truename-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
