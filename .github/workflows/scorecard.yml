# Verifying a card runs a stranger's code, so this job has no secrets and may write nothing.
name: Scorecard

on:
  pull_request:
    paths: ["core/enrichbench/scorecards/published/*/*.json"]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Install enrichbench as it is before the change
        run: |
          git worktree add "$RUNNER_TEMP/base" HEAD^
          pip install --constraint "$RUNNER_TEMP/base/requirements-lock.txt" "$RUNNER_TEMP/base"
      - name: Install each card's method, and compute some of its datasets again
        shell: bash
        run: |
          git diff -z --name-only --diff-filter=d HEAD^ -- 'core/enrichbench/scorecards/published/*.json' |
            while IFS= read -r -d '' card; do
              requirement=$(jq -r '.method.origin.requirement // empty' "$card")
              [ -z "$requirement" ] || pip install -- "$requirement" </dev/null
              enrichbench verify "$card" </dev/null
            done
