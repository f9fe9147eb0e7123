"""The page that a release shows on PyPI, where no file lies beside the README."""

import re
import runpy
import shutil
import tomllib

from support import ROOT

SCRIPT = runpy.run_path(str(ROOT / "scripts" / "prepare_for_pypi.py"))
REPOSITORY = "https://example.org/owner/project"


def test_only_relative_targets_change_and_images_lead_to_the_file_itself():
    kept = "[a](https://example.org/a) [b](#limits) "
    page = kept + '[c](c.md#d) ![e](e.svg) <img width="9" src="f.svg">'
    assert SCRIPT["with_absolute_links"](page, REPOSITORY, "v1") == kept + (
        f"[c]({REPOSITORY}/blob/v1/c.md#d) ![e]({REPOSITORY}/raw/v1/e.svg) "
        f'<img width="9" src="{REPOSITORY}/raw/v1/f.svg">'
    )


def test_every_link_of_the_prepared_page_is_absolute_and_names_a_file(tmp_path):
    for name in ("README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    SCRIPT["prepare"](tmp_path, REPOSITORY, "v1")
    page = (tmp_path / "README.md").read_text("utf-8")
    project = tomllib.loads((tmp_path / "pyproject.toml").read_text("utf-8"))["project"]
    targets = re.findall(r'(?:\]\(|src="|href=")([^)"]+)', page) + list(project["urls"].values())
    assert [each for each in targets if not each.startswith(("https://", "#"))] == []
    files = re.findall(rf"{REPOSITORY}/(?:blob|raw)/v1/([^#\s]+)", " ".join(targets))
    assert "LICENSE" in files and [each for each in files if not (ROOT / each).exists()] == []
