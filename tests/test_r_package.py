"""The R package passes its own tests and R CMD check, and the code on its page runs."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import enrichbench
from support import ROOT

PACKAGE = ROOT / "r"


def call(command, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PATH": path} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def test_it_has_the_version_of_the_program():
    assert f"\nVersion: {enrichbench.__version__}\n" in (PACKAGE / "DESCRIPTION").read_text()


@pytest.mark.r
def test_it_passes_its_tests_and_the_code_of_its_page_runs(tmp_path):
    variables = {"R_LIBS": str(tmp_path), "R_USER_DATA_DIR": str(tmp_path / "data")}
    call(["R", "CMD", "INSTALL", "--no-byte-compile", "-l", ".", PACKAGE], tmp_path, **variables)
    tests = "testthat::test_dir(commandArgs(TRUE), package='enrichbench', load_package='installed')"
    call(["Rscript", "-e", tests, PACKAGE / "tests" / "testthat"], tmp_path, **variables)

    page = (ROOT / "docs" / "r.md").read_text("utf-8")
    script = ""
    for kind, block in re.findall(r"^```(\w+)\n(?!# needs)(.*?)^```", page, re.S | re.M):
        if file := re.match(r"# (\w+\.R)\n", block):
            (tmp_path / file[1]).write_text(block)
        elif kind == "sh":
            assert "shift[tail=upper]" in call(["bash", "-e", "-c", block], tmp_path)
        else:
            script += block
    script += "stopifnot(any(results$q_value < 0.05), board$failed == 0, 'mine' %in% board$method)"
    (tmp_path / "page.R").write_text(script)
    call(["Rscript", "page.R"], tmp_path, **variables)


@pytest.mark.r
@pytest.mark.slow
def test_it_passes_r_cmd_check(tmp_path):
    call(["R", "CMD", "build", PACKAGE], tmp_path)
    # Without a repository to ask, the check stays off the network.
    (tmp_path / "src" / "contrib").mkdir(parents=True)
    (tmp_path / "src" / "contrib" / "PACKAGES").touch()
    (tmp_path / "profile").write_text(f"options(repos = c(CRAN = '{tmp_path.as_uri()}'))\n")
    command = ["R", "CMD", "check", "--no-manual", next(tmp_path.glob("*.tar.gz"))]
    printed = call(command, tmp_path, R_PROFILE_USER=str(tmp_path / "profile"))
    assert "Status: OK" in printed, printed
