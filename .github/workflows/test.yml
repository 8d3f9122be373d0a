name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  host:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  chip:
    runs-on: ubuntu-latest
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Fetch and check the official MicroPython
        run: |
          make .venv/dev.ready
          uf2=$(.venv/bin/python -c 'from horserace_tools.flash import uf2; print(uf2.cached())' | tail -n 1)
          test -f "$uf2"
          echo "MICROPYTHON_UF2=$uf2" >> "$GITHUB_ENV"
      - run: make chip-test
