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
          [causes, encode, diseases, ecoli, kinases, knockouts, knockouts-kgml, regulators, stimuli,
          yeast48, geo2kegg, buzzao2024, nguyen2019, nguyen2019-ko, ho2021,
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

  # A new NumPy, SciPy or numba must not change what a published card says, so no version is pinned.
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install .
      - name: Verify the published card of modset, on datasets that are drawn anew each week
        run: |
          tar -xOf core/enrichbench/scorecards/published/causes/enrichbench.tar.xz \
            --wildcards 'modset-??????.json' >"$RUNNER_TEMP/modset.json"
          enrichbench verify "$RUNNER_TEMP/modset.json" --datasets 10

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
