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
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: bash .ci/run
        env:
          UV_PYTHON: ${{ matrix.python }}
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
      UV_PYTHON: "3.11"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ env.UV_PYTHON }}
      - if: runner.os == 'macOS'
        run: python3 -m pip install -qU --target .uv uv && .uv/bin/uv run pytest -n auto
      - if: runner.os == 'Windows'
        shell: powershell # Version 5.1, which comes with Windows.
        run: py -m pip install -qU --target .uv uv; .uv\bin\uv run pytest -n auto
