name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A build needs a C library about as new as its builder's, so this one is Debian 12's.
          - { name: linux, runner: ubuntu-24.04, container: "python:3.11-bookworm" }
          - { name: windows, runner: windows-2025 }
          - { name: macos-apple-silicon, runner: macos-15 }
          - { name: macos-intel, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - name: Install an X server
        if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y xvfb xauth
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress -y
      - run: python dev.py test
      - run: python dev.py package
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Publish the installers
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          python3 packaging/release_notes.py "$GITHUB_REF_NAME" > notes.md
          (cd dist && sha256sum -- referee-screen* > SHA256SUMS.txt)
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag \
            --title "Referee Screen ${GITHUB_REF_NAME#v}" --notes-file notes.md
