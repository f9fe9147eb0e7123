"""Plugins, lone files and `prepared`, with real tiny plugins."""

import re
import sys
import textwrap
import time
import tracemalloc

import cloudpickle
import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench import EnrichbenchError, method
from enrichbench.engine.progress import Watcher
from enrichbench.model import Status
from enrichbench.registry import prepared
from enrichbench.registry.discovery import discover
from enrichbench.registry.fingerprint import fingerprint
from enrichbench.registry.method_files import methods_in_file
from support import CASE, OWN, ROOT, run_cases, run_one
from tiny_plugins import HOOK, forget_plugins


def constant(name, value="0.5", imports=""):
    return f"""
from enrichbench import method
{imports}
@method(per_case=True)
def {name}(sets, *, scale: float = 1):
    return dict.fromkeys(sets, {value} * scale)
"""


class Counter(Watcher):
    def planned(self, to_do, stored):
        self.to_do = to_do


def run(methods, out):
    """Each contestant's one distinct p-value, and how many contestants had to be computed."""
    counter, suite = Counter(), CASE / "suite.yaml"
    options = {"protocols": "observed", "jobs": 1, "watcher": counter}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("enrichbench.reports.pages.write_report", lambda *_, **__: None)
        enrichbench.run(suite, methods=methods, out=out, **options)
    table = pd.read_parquet(out / "pvalues")
    values = {name: rows["p_value"].dropna().unique() for name, rows in table.groupby("method")}
    return {k: v.item() for k, v in values.items()}, counter.to_do / table["dataset"].nunique()


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    forget_plugins()


def test_an_edit_recomputes_only_what_uses_it(install, tmp_path):
    helped = constant("helped", "VALUE", "from .helper import VALUE")
    package = install("a", helped=helped, plain=constant("plain"), helper="VALUE = 0.25  # low")
    choice, out = "helped,plain,plain[scale=0.5]", tmp_path / "out"
    assert run(choice, out) == ({"helped": 0.25, "plain": 0.5, "plain[scale=0.5]": 0.25}, 3)
    edit(package / "helper.py", "# low", "# a comment is not code")
    assert run(choice, out)[1] == 0
    edit(package / "helper.py", "0.25", "0.75")
    assert run(choice, out) == ({"helped": 0.75, "plain": 0.5, "plain[scale=0.5]": 0.25}, 1)
    edit(package / "plain.py", "0.5", "0.2")
    assert run(choice, out) == ({"helped": 0.75, "plain": 0.2, "plain[scale=0.5]": 0.1}, 2)


def test_an_edit_under_a_decorator_is_noticed(install):
    wrap = (
        "import functools\ndef wrap(f):\n    return functools.wraps(f)(lambda *a, **k: f(*a, **k))"
    )
    source = constant("wrapped", imports="from .tools import wrap").replace("def ", "@wrap\ndef ")
    package = install("a", wrapped=source, tools=wrap)
    before = fingerprint(discover().method("wrapped").implementation.function)
    edit(package / "wrapped.py", "0.5", "0.2")
    assert fingerprint(discover().method("wrapped").implementation.function) != before


@pytest.mark.parametrize(
    ("modules", "cause"),
    [
        ({"init": "import absent_library"}, "No module named 'absent_library'"),
        ({"init": "raise SystemExit('bye')"}, "bye"),
        ({"init": HOOK.replace("@hookimpl", "")}, "marked with @hookimpl"),
        ({"init": HOOK.replace("register_methods", "register_method")}, "unknown hook"),
        (
            {"init": HOOK.replace("_methods()", "_evaluators()").replace("methods_in(", "(")},
            "@eval",
        ),
        ({"one": "def broken(:"}, "SyntaxError"),
        ({"one": constant("bad").replace("(sets,", "(setz,")}, "Did you mean 'sets'"),
        ({"one": constant("bad"), "two": constant("bad")}, "bad twice"),
    ],
)
def test_a_broken_plugin_spoils_only_itself(install, caplog, modules, cause):
    install("broken", **modules)
    install("whole", one=constant("good"))
    registry = discover()
    assert {"good", "fisher"} <= registry.methods.keys()
    assert list(registry.broken) == ["tiny-broken"]
    assert "tiny-broken" in caplog.text and cause in caplog.text
    with pytest.raises(EnrichbenchError, match="did not load: tiny-broken"):
        registry.method("bad")


def test_two_plugins_with_one_name_are_both_named(install):
    install("a", one=constant("same"))
    install("b", one=constant("same"))
    with pytest.raises(EnrichbenchError, match="tiny-a and tiny-b both register the method 'same'"):
        discover()


def example(name):
    """The block of docs/plugins.md whose first line names this file."""
    page = (ROOT / "docs/plugins.md").read_text("utf-8")
    return re.search(rf"```\w+\n(# {re.escape(name)}\n.*?)```", page, re.DOTALL)[1]


def test_the_documented_preset_and_evaluator(install, tmp_path):
    package = install("a", init=example("__init__.py"), overlap=example("overlap.py"))
    (package / "quick.yaml").write_text(example("quick.yaml"))
    board = enrichbench.run(CASE / "suite.yaml", preset="quick", jobs=1, out=tmp_path / "out")
    assert set(board["method"]) == {"overlap", "fisher"}
    table = pd.read_csv(tmp_path / "out/tables/smallest_p.tsv", sep="\t", index_col="method")
    assert table.loc["overlap", "p_value"] == pytest.approx(table.loc["fisher", "p_value"], 1e-9, 0)


@pytest.mark.parametrize("name", ["overlap.py", "linked.py"])
def test_the_documented_methods_conform(name, tmp_path):
    (tmp_path / name).write_text(example(name))
    enrichbench.assert_conforms(tmp_path / name, isolated=False)


LONE = """
from __future__ import annotations
from dataclasses import dataclass
from pathlib import Path
from enrichbench import method
from enrichbench.registry import prepared
from neighbour import level

@dataclass
class Level:
    p: float

@prepared
def ready(names):
    with Path(__file__).with_name("calls").open("a") as calls:
        calls.write("x")
    return Level(level())

@method(per_case=True)
def lone(sets, *, scale: float = 1):
    return dict.fromkeys(sets, ready(["a"]).p * scale)
"""


def test_a_lone_file_with_a_neighbour_and_prepared_work(tmp_path, cold_cache):
    file, out = tmp_path / "my method.py", tmp_path / "out"
    file.write_text(LONE)
    (tmp_path / "neighbour.py").write_text("def level():\n    return 0.5")
    assert run(f"{file},{file}[scale=0.5]", out) == ({"lone": 0.5, "lone[scale=0.5]": 0.25}, 2)
    assert (tmp_path / "calls").read_text() == "x"
    assert run([file], out) == ({"lone": 0.5}, 0)
    edit(tmp_path / "neighbour.py", "0.5", "0.1")
    assert run([file], out) == ({"lone": 0.1}, 1)
    assert "neighbour" not in sys.modules and str(tmp_path) not in sys.path


@pytest.mark.parametrize(
    ("source", "cause"),
    [(None, "no such file"), ("x = 1", "no function"), ("\n1 / 0", "line 2: ZeroDivisionError")],
)
def test_a_bad_lone_file_is_named(tmp_path, source, cause):
    if source:
        (tmp_path / "mine.py").write_text(source)
    with pytest.raises(EnrichbenchError, match=f"mine.py.*{cause}"):
        methods_in_file(tmp_path / "mine.py")


def test_prepared_time_is_not_the_methods_even_by_value(tmp_path, cold_cache):
    source = """
    import time
    from enrichbench.registry import method, prepared
    @prepared
    def slow():
        start = time.process_time()
        while time.process_time() < start + 0.2:
            pass
        return 0.5
    @method(per_case=True)
    def lone(sets):
        return dict.fromkeys(sets, slow())
    """
    (tmp_path / "lone.py").write_text(textwrap.dedent(source))
    travelled = cloudpickle.loads(cloudpickle.dumps(methods_in_file(tmp_path / "lone.py")[0]))
    start = time.process_time()
    (outcome,) = run_cases(travelled, OWN.dataset(), OWN.knowledge).outcomes
    assert outcome.cpu_seconds <= time.process_time() - start - 0.2


@pytest.fixture
def counting(tmp_path, cold_cache):
    """Gives a prepared function as a new process would have it, and the list of its calls."""
    source = "import numpy\ndef numbers(n):\n    calls.append(n)\n    return numpy.arange(n)"
    (tmp_path / "numbers_of.py").write_text(source)
    calls = []

    def fresh():
        space = {"__name__": "numbers_of", "__file__": tmp_path / "numbers_of.py", "calls": calls}
        exec(source, space)
        return prepared(space["numbers"])

    return fresh, calls


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:999] + b"?" + b[1000:]]
)
def test_prepared_survives_a_damaged_file(counting, cold_cache, damage):
    fresh, calls = counting
    fresh()(500)
    (file,) = (cold_cache / "prepared").glob("*.pickle")
    file.write_bytes(damage(file.read_bytes()))
    for _ in range(2):
        np.testing.assert_array_equal(fresh()(500), np.arange(500))
    assert calls == [500, 500]


def test_prepared_holds_one_copy_of_a_large_value(counting):
    fresh, calls = counting
    fresh()(1)
    for _ in ("writing", "reading"):
        tracemalloc.start()
        size = fresh()(2_000_000).nbytes
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert size <= peak < 1.5 * size
    assert calls == [1, 2_000_000]


def test_a_per_case_method_gets_its_needs_by_gene_id():
    got = {}

    @method(per_case=True)
    def spy(de, genes, expression, design, permutations, sets, seeds):
        got.update(locals())
        return {}

    data = OWN.dataset("paired")
    run_one(spy, data, OWN.knowledge)
    expression, case = got["expression"], got["design"]["case"]
    np.testing.assert_array_equal(expression.loc[data.genes], data.values)
    change = expression.loc[:, case].mean(axis=1) - expression.loc[:, ~case].mean(axis=1)
    np.testing.assert_allclose(got["genes"]["effect"], change, atol=1e-12)
    assert got["de"] == sorted(got["genes"]["p"].nsmallest(len(data.genes) // 10).index)
    assert got["design"]["block"].tolist() == data.design.blocks.tolist()
    assert got["permutations"].shape[1] == len(case) and isinstance(got["seeds"], int)
    measured = {k: sorted({*v} & {*data.genes}) for k, v in OWN.knowledge.sets.as_dict().items()}
    assert got["sets"] == {name: genes for name, genes in measured.items() if genes}


def test_a_per_case_frame_gives_statistics_and_reasons():
    @method(per_case=True)
    def framed(sets):
        columns = {"p_value": [0.5, None], "statistic": [2, None], "reason": [None, "too odd"]}
        return pd.DataFrame({"gene_set": list(sets)[:2], **columns})

    table = run_one(framed, OWN.dataset(), OWN.knowledge)
    assert table.iloc[0].tolist() == [0.5, 2, ""]
    assert table["reason"].iloc[1:3].tolist() == ["too odd", "the method returned nothing for it"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda name: None, "return p-values by set name"),
        (lambda name: {"stranger": 0.5}, "not asked for: stranger"),
        (lambda name: pd.Series([0.1, 0.2], [name, name]), "more than once"),
        (lambda name: {name: 2}, "must lie in [0, 1]"),
    ],
)
def test_a_bad_per_case_answer_is_explained(answer, cause):
    @method(per_case=True)
    def bad(sets):
        return answer(next(iter(sets)))

    (outcome,) = run_cases(bad, OWN.dataset(), OWN.knowledge).outcomes
    assert outcome.status is Status.FAILED and cause in outcome.message


def test_the_documented_protocol(install, monkeypatch):
    monkeypatch.setattr("enrichbench.reports.pages.write_report", lambda *_, **__: None)
    install("a", init=example("noise.py"))
    board = enrichbench.run(CASE / "suite.yaml", methods="roast", protocols="noise", jobs=1)
    assert 0.01 < board["fpr_noise"][0] < 0.1
