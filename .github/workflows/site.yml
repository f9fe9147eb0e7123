name: Site

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install --constraint requirements-lock.txt '.[docs]'
      - run: mkdocs build --strict
      - name: Add the interactive leaderboards
        run: |
          for folder in core/enrichbench/scorecards/published/*/; do
            suite=$(basename "$folder")
            enrichbench leaderboard "$suite" --out "site/boards/$suite"
          done
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/deploy-pages@v5
