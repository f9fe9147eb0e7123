"""What docs/pipelines.md shows: the rule, the process's script, and the program's own image."""

import gzip
import os
import re
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

import pandas as pd
import pytest

from support import ROOT

pytestmark = pytest.mark.slow
AIRWAY = ROOT / "core" / "enrichbench" / "datasets" / "starter" / "airway"
PAGE = (ROOT / "docs" / "pipelines.md").read_text("utf-8")


def block(opening):
    return re.search(rf"^```\w+\n({re.escape(opening)}.*?)^```", PAGE, re.S | re.M)[1]


def call(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"PATH": path, "PWD": str(folder)}
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def assert_analysed(folder):
    assert (pd.read_csv(folder / "results.tsv", sep="\t")["q_value"] < 0.05).any()
    assert (folder / "report.html").is_file()


@pytest.fixture
def study(tmp_path):
    (folder := tmp_path / "airway").mkdir()
    (folder / "counts.tsv").write_bytes(
        gzip.decompress((AIRWAY / "expression.tsv.gz").read_bytes())
    )
    shutil.copy(AIRWAY / "samples.tsv", folder)
    return folder


@pytest.mark.skipif(not shutil.which("snakemake"), reason="snakemake is not on PATH")
def test_the_snakemake_rule_runs_and_leaves_a_plain_log(study):
    (study.parent / "Snakefile").write_text(block("# Snakefile"))
    call(["snakemake", "--cores", "1", "airway/enrichment"], study.parent)
    assert_analysed(study / "enrichment")
    assert not re.search(rb"[\r\x1b]", (study / "enrichment.log").read_bytes())


@pytest.mark.posix
def test_the_script_of_the_nextflow_process_runs_on_links(study, tmp_path):
    script = block("// main.nf").split('"""')[1].replace("${task.cpus}", "1")
    for name in ("counts", "samples"):
        (tmp_path / f"{name}.tsv").symlink_to(study / f"{name}.tsv")
        script = script.replace(f"${{{name}}}", f"{name}.tsv")
    call(["bash", "-eu", "-c", script], tmp_path)
    assert_analysed(tmp_path / "enrichment")


@pytest.mark.docker
def test_the_image_works_for_a_user_without_a_home_or_a_network(tmp_path):
    source, work = tmp_path / "source", tmp_path / "work"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache"))
    if bundle := os.environ.get("PIP_CERT"):
        shutil.copy(bundle, source / "host-certificates.pem")
    base = os.environ.get("ENRICHBENCH_BASE_IMAGE", "debian:bookworm-slim")
    tag = f"enrichbench-test:{uuid.uuid4().hex[:8]}"
    call(["docker", "build", "--network=host", f"--build-arg=BASE={base}", "-t", tag, "."], source)
    work.mkdir()
    work.chmod(0o777)
    command = "docker run" + block("# needs a clone").partition("docker run")[2]
    command = command.replace("enrichbench enrichbench", f"{tag} enrichbench")
    try:
        done = call(["bash", "-c", command.replace("$(id -u)", str(os.getuid() or 4321))], work)
    finally:
        call(["docker", "rmi", tag], work)
    assert "Warning" not in done.stderr
    assert_analysed(work / "enrichbench-analysis")
