name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { script: run, python: "3.11" }
          - { script: run, python: "3.14" }
          - { script: lowest, python: "3.11" }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/${{ matrix.script }}

  windows-and-macos:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-2025, python: "3.11", scripts: Scripts }
          - { system: macos-15, python: "3.13", scripts: bin }
          - { system: macos-15-intel, python: "3.13", scripts: bin }
    defaults:
      run:
        shell: bash
        working-directory: Иван
    steps:
      - uses: actions/checkout@v5
        with:
          path: Иван # as in a Russian user's home folder
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install the libraries and a browser
        run: |
          python start.py test --version
          .venv/${{ matrix.scripts }}/python -m playwright install chromium
      - run: python start.py test
