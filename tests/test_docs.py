"""The manual's commands run, its generated pages are current, and its links lead somewhere."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import enrichbench
from support import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]
GENERATED = runpy.run_path(str(ROOT / "scripts" / "write_reference_pages.py"))["PAGES"]
TUTORIALS = {"benchmark-my-method.md", "analyse-my-data.md", "which-method.md"}
# Their examples are followed by tests of their own, which also check what they give.
TESTED_ELSEWHERE = {"plugins.md", "r.md", "pipelines.md"}


def script_of(page):
    """The page's shell blocks, without those that open by saying what they need.

    YAML that opens with a file's name is saved. So is such Python in a tutorial, where any other
    Python is run.
    """
    script = ""
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M):
        if kind == "sh" and not block.startswith("# needs"):
            script += block
        elif kind == "yaml" and (file := re.match(r"# (\w+\.yaml)\n", block)):
            script += f"cat > {file[1]} <<'END'\n{block}END\n"
        elif kind == "python" and page.name in TUTORIALS:
            file = re.match(r"# (\w+\.py)\n", block)
            script += f"{f'cat > {file[1]}' if file else 'python'} <<'END'\n{block}END\n"
    return script


@pytest.mark.posix
@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.docker] * ("@r" in script_of(page)))
        for page in MANUAL
        if page.name not in TESTED_ELSEWHERE and script_of(page)
    ],
)
def test_the_commands_of_a_page_run(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-e", "-c", script_of(page)],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr


@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_page_is_current(name):
    assert (ROOT / "docs" / name).read_text("utf-8") == GENERATED[name](), "run that script again"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_manual_needs_none_of_our_files():
    texts = {page.name: page.read_text("utf-8") for page in MANUAL}
    assert [
        name for name, text in texts.items() if re.search("shared/|/shared|tests/case", text)
    ] == []


def test_the_citation_and_the_changelog_name_this_version():
    assert f"\nversion: {enrichbench.__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"\n## {enrichbench.__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")
