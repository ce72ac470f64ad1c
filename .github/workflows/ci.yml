name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: bash .ci/run
        env:
          BLR_THOROUGH: "1"

  # The README's test line where grading has no isolation. Its tests for that are skipped.
  other-platforms:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os:
          - windows-latest
          - macos-latest # Apple silicon
          - macos-15-intel
    env:
      UV_LOCKED: "1"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - if: runner.os == 'macOS'
        run: python3 -m pip install -qU --target .uv uv && .uv/bin/uv run pytest -n auto
      - if: runner.os == 'Windows'
        shell: powershell # Version 5.1, which comes with Windows.
        run: py -m pip install -qU --target .uv uv; .uv\bin\uv run pytest -n auto
