# The tests reach no outside service or registry. This shows when one of them has changed.
# GitHub switches the schedule off after 60 days without activity in the repository.
name: Weekly

on:
  schedule:
    - cron: "17 3 * * 0"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fetch:
    strategy:
      fail-fast: false
      max-parallel: 2
      matrix:
        suite:
          [causes, encode, yeast48, diseases, geo2kegg, buzzao2024, nguyen2019, nguyen2019-ko, ho2021,
          reactome, wikipathways, go-bp, gene2go]
    runs-on: ubuntu-latest
    timeout-minutes: 180
    env:
      SUITE: ${{ matrix.suite }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install .
      - run: enrichbench fetch "$SUITE"

  images:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Make room for the images
        run: sudo rm -rf /usr/share/dotnet /usr/local/lib/android
      - run: python start.py images
