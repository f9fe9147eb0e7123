name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
    inputs:
      systems:
        description: The runners to test on, as a JSON list
        type: string
        required: true

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: ${{ fromJSON(inputs.systems || '["ubuntu-latest", "macos-latest", "windows-latest"]') }}
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements-lock.txt
      - run: python start.py test

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - run: uv venv --seed --python 3.11
      - run: uv pip install --resolution lowest-direct -e '.[dask,test]' -e plugins/enrichbench-python-tools
      - run: .venv/bin/pytest --numprocesses auto --dist loadfile -m 'not slow and not docker'

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install --constraint requirements-lock.txt -e '.[dask,lint]'
      - run: ruff check . && ruff format --check . && mypy && lint-imports
