"""Files as users bring them. Each case's `case.yaml` lists the outcomes that would be right."""

import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from helpers.command_line import analyze
from support import SHARED

pytestmark = pytest.mark.shared
INPUTS = SHARED / "inputs"
CASES = sorted(file.parent.name for file in INPUTS.glob("field/*/case.yaml"))


@pytest.fixture(scope="module")
def clean_results(tmp_path_factory):
    """The results of a clean run. Many cases compare with the same one, which is made once."""
    known = {}

    def results_of(arguments):
        words = shlex.split(arguments)
        key = tuple(Path(word).read_bytes() if Path(word).is_file() else word for word in words)
        if key not in known:
            outcome = analyze(arguments, tmp_path_factory.mktemp("clean"))
            assert outcome.results is not None, outcome.said
            known[key] = outcome.results
        return known[key]

    return results_of


def same_pvalues(ours, clean):
    """Whether each method has the same raw p-values, whatever the sets are called."""
    columns = ["method", "p_value"]
    ours, clean = (table[columns].dropna().sort_values(columns) for table in (ours, clean))
    return (
        len(ours) > 0
        and list(ours["method"]) == list(clean["method"])
        and np.allclose(ours["p_value"], clean["p_value"], rtol=1e-6, atol=0)
    )


def without_file_names(said, folder):
    """A message must name the cause itself, and not merely quote a file that is named after it."""
    names = "|".join(re.escape(file.name) for file in folder.rglob("*") if file.is_file())
    return re.sub(rf"[^\s'\"]*({names})\b", "FILE", said)


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize("name", CASES)
def test_a_file_gives_the_right_result_or_its_cause(name, tmp_path, monkeypatch, clean_results):
    case = yaml.safe_load((INPUTS / "field" / name / "case.yaml").read_text("utf-8"))
    work = shutil.copytree(INPUTS / "field" / name, tmp_path / "work")
    work.chmod(0o700)
    shutil.copytree(INPUTS / "clean", work / "clean")
    monkeypatch.chdir(work)
    outcome = analyze(case["args"], tmp_path / "out")
    said, results = without_file_names(outcome.said, tmp_path), outcome.results

    def is_met(kind, wanted):
        if kind == "refusal":
            return results is None and re.search(wanted, said)
        if results is None:
            return False
        if kind == "notice":
            return re.search(wanted, said)
        if kind == "same_as":
            return same_pvalues(results, clean_results(wanted))
        return eval(wanted, {"r": results, "said": said, "pd": pd})

    right = (all(is_met(*each) for each in option.items()) for option in case["right"])
    assert any(right), outcome.said
