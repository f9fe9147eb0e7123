"""What an editor and a type checker see of the package."""

import doctest
import inspect
import re
import subprocess
import sys
from importlib.metadata import version

import pandas
import pytest

import enrichbench
from enrichbench.cli import COMMANDS
from enrichbench.evaluators import evaluator
from support import ROOT

EXPORTS = [getattr(enrichbench, name) for name in enrichbench.__all__]
FUNCTIONS = [*filter(inspect.isfunction, EXPORTS), enrichbench.method, evaluator]


def test_the_exports_are_listed():
    commands = {name.replace("-", "_") for name in COMMANDS}
    others = {"EnrichbenchError", "Result", "Skip", "Watcher", "assert_conforms", "method", "plot"}
    others |= {"Analysis", "read_matrix", "read_results", "read_sets"}
    assert set(enrichbench.__all__) == commands | others <= set(dir(enrichbench))
    assert len(commands) == 17 and enrichbench.__version__ == version("enrichbench")


def test_importing_the_package_or_its_command_line_loads_no_numerical_library():
    script = "import sys, enrichbench.cli; print({'numpy', 'pandas', 'numba'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_mypy_rejects_a_wrong_argument_in_a_script(tmp_path):
    calls = ["run(seed=1, jobs=2).shape", 'run(seed="x")', 'run(jobs="x")', "rnu()"]
    script = "\n".join(["import enrichbench", *(f"enrichbench.{call}" for call in calls)])
    (tmp_path / "script.py").write_text(script)
    command = [sys.executable, "-m", "mypy", "--cache-dir", ROOT / ".mypy_cache/user", "script.py"]
    found = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"^script.py:(\d): error", found, re.MULTILINE) == ["3", "4", "5"], found


def section(function, heading):
    """The lines under a heading of a docstring in NumPy's style."""
    sections = re.split(r"^(\w+)\n-{3,}\n", inspect.getdoc(function), flags=re.MULTILINE)
    return dict(zip(sections[1::2], sections[2::2], strict=True)).get(heading, "")


def name_of(function):
    return function.__name__


@pytest.mark.parametrize("function", [*FUNCTIONS, enrichbench.Analysis.save], ids=name_of)
def test_a_function_documents_each_parameter_and_what_it_returns(function):
    signature = inspect.signature(function)
    # An entry is a line of names, and an indented description.
    entries = re.findall(r"^(\S[^:\n]*).*\n +\S", section(function, "Parameters"), re.MULTILINE)
    assert set(re.findall(r"\w+", " ".join(entries))) == set(signature.parameters) - {"self"}
    if inspect.isfunction(function) and signature.return_annotation is not None:
        assert re.match(r"\S.*\n +\S", section(function, "Returns")), "it has no section Returns"
    assert re.findall(r"(?<![\w-])--[a-z][\w-]*", inspect.getdoc(function)) == []


@pytest.mark.parametrize("function", [*FUNCTIONS, enrichbench.Analysis], ids=name_of)
def test_a_function_s_example_runs(function, tmp_path, monkeypatch, in_process):
    text = inspect.getdoc(function)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("enrichbench.reports.pages.write_report", lambda *_, **__: None)
    names = {"enrichbench": enrichbench, "pandas": pandas, function.__name__: function}
    example = doctest.DocTestParser().get_doctest(text, names, function.__name__, None, 0)
    assert example.examples and not doctest.DocTestRunner().run(example).failed
