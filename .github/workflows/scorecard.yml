# Verifying a card runs a stranger's code, so this job has no secrets and may write nothing.
name: Scorecard

on:
  pull_request:
    paths: ["core/enrichbench/scorecards/published/**"]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Keep the downloaded suites, as their hosts limit requests
        uses: actions/cache@v5
        with:
          path: ~/.cache/enrichbench/public
          key: suites-${{ hashFiles('core/enrichbench/datasets/public/catalogues/**') }}
      - name: Install enrichbench as it is before the change
        run: |
          git worktree add "$RUNNER_TEMP/base" HEAD^
          pip install --constraint "$RUNNER_TEMP/base/requirements-lock.txt" "$RUNNER_TEMP/base"
      - name: Install each card's method, and compute some of its datasets again
        shell: bash
        run: |
          # A change to a method's file alone must also verify the cards beside it.
          git diff -z --name-only HEAD^ -- core/enrichbench/scorecards/published |
            while IFS= read -r -d '' file; do
              case $file in
                *.json) [ ! -f "$file" ] || printf '%s\0' "$file" ;;
                *) find "$(dirname "$file")" -maxdepth 1 -name '*.json' -print0 ;;
              esac
            done | sort -zu |
            while IFS= read -r -d '' card; do
              requirement=$(jq -r '.method.origin.requirement // empty' "$card")
              [ -z "$requirement" ] || pip install -- "$requirement" </dev/null
              enrichbench verify "$card" </dev/null
            done
