name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml
    with:
      # Add macOS and Windows once their jobs have passed on the main branch.
      systems: '["ubuntu-latest"]'

  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Give the page on PyPI the address of this repository
        run: python scripts/prepare_for_pypi.py "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_REF_NAME"
      # A newer hatchling may write metadata that the pinned action below refuses.
      - run: pip install --constraint requirements-lock.txt hatchling
      - run: hatchling build
      # A published scorecard tells its readers to install this plugin from PyPI.
      - run: hatchling build --directory "$GITHUB_WORKSPACE/dist"
        working-directory: plugins/enrichbench-python-tools
      - name: Try the wheel outside the checkout, and match its version to the tag
        run: |
          pip install dist/*.whl
          cd "$RUNNER_TEMP"
          test "v$(python -c 'import enrichbench; print(enrichbench.__version__)')" = "$GITHUB_REF_NAME"
          enrichbench leaderboard
          enrichbench analyze example --sets hallmark --offline
      - uses: actions/upload-artifact@v6
        with:
          name: dist
          path: dist

  # PyPI must list this file and the environment `pypi` as the trusted publisher of both packages.
  # This job may upload in the project's name, so its actions are pinned by commit: a tag can move.
  publish:
    needs: [tests, build]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
        with:
          name: dist
          path: dist
      - uses: pypa/gh-action-pypi-publish@dc37677b2e1c63e2034f94d8a5b11f265b73ba33 # v1.14.2
        with:
          # The plugin keeps its version through releases that do not change it.
          skip-existing: true
