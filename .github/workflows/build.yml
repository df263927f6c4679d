name: Test and build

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
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since a build needs a C library as new as its builder's.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install Qt's system libraries and an X server
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          libraries='import dev; print(*(dev.QT_LIBRARIES | dev.WINDOW_LIBRARIES).values())'
          python -c "$libraries" | xargs sudo apt-get install -y xvfb
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress -y
      - run: python dev.py test
      - run: python dev.py package
      - uses: actions/upload-artifact@v4
        with:
          name: referee-screen-${{ runner.os }}
          path: dist/
          if-no-files-found: error
