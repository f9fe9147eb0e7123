name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pipx run build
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

  # PyPI must list this file and the environment `pypi` as the project's trusted publisher.
  publish:
    needs: [tests, build]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
