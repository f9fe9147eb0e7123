"""The Python dispatcher hands an adapter what a native method would get."""

import sys

import numpy as np
import pytest

from enrichbench.model import Status
from enrichbench.protocols.base import CaseId
from enrichbench.protocols.labels import GeneLabels, Observed, SampleLabels
from enrichbench.registry.records import Container, Method, Setting
from support import OWN, run_cases

NEEDS = ("de", "genes", "expression", "design", "permutations", "sets", "topology", "network")
CASES = [CaseId(Observed(), 0), CaseId(GeneLabels(), 0), CaseId(SampleLabels(), 0)]


def run_adapter(folder, source, kind="plain", cases=CASES):
    (adapter := folder / "adapter.py").write_text(source)
    container = Container(None, (sys.executable, "{kit}/dispatch.py", "{adapter}"), (adapter,))
    settings = {"on": Setting(False, bool), "word": Setting("NA", str), "x": Setting(0.5, float)}
    method = Method("mine@python", NEEDS, container, settings)
    return run_cases(method, OWN.dataset(kind), OWN.knowledge, cases, runtime="local")


@pytest.mark.parametrize("kind", ["plain", "paired-counts"])
def test_an_adapter_gets_every_need(tmp_path, kind):
    source = """
from scipy.stats import hypergeom
packages = ["scipy"]

def test(case):
    assert (case.settings["on"], case.settings["word"], case.settings["x"]) == (False, "NA", 0.5)
    values = case.expression
    difference = values.loc[:, case.group].mean(axis=1) - values.loc[:, ~case.group].mean(axis=1)
    if case.voom:
        assert case.counts.shape == values.shape and len(case.library_size) == len(case.block)
        assert len(set(case.block)) * 2 == len(case.block)
    else:
        assert (difference - case.genes.effect).abs().max() < 1e-9
    assert case.permutations.shape[1] == len(case.group)
    assert (case.permutations.sum(axis=1) == case.group.sum()).all()
    assert len(case.network) and len(case.topology["relations"])
    assert set(case.de) == set(case.genes.p.nsmallest(len(case.de)).index)
    case.expression.iloc[:] = 0
    return {
        name: hypergeom.sf(len({*genes} & {*case.de}) - 1, len(case.ids), len(genes), len(case.de))
        for name, genes in case.sets.items()
    }
"""
    table = run_adapter(tmp_path, source, kind)
    assert [each.log for each in table.outcomes] == [""] * 3
    native = run_cases("fisher", OWN.dataset(kind), OWN.knowledge, CASES)
    # A method with a topology is not asked about sets that lack one.
    tested = np.isfinite(table.p)
    assert tested.sum() > 15 and {"Python", "scipy"} <= set(table.versions)
    np.testing.assert_allclose(table.p[tested], native.p[tested], rtol=1e-9)


def test_each_case_has_its_own_status(tmp_path):
    source = r"""
import pandas as pd

def test(case):
    seen = case.once("seen", list)
    seen.append(case.seed)
    if len(seen) == 1:
        case.skip("not\tthis\none")
    if len(seen) == 2:
        raise ValueError("no good")
    if len(seen) == 3:
        return {"sim00001": float("nan")}
    if len(seen) == 4:
        return [0.5]
    columns = {"p_value": [0.1, None], "statistic": [-2, None], "reason": [None, "too odd"]}
    return pd.DataFrame({"gene_set": ["sim00001", "sim00002"], **columns})
"""
    cases = [CaseId(GeneLabels(), replicate) for replicate in range(5)]
    skipped, raised, nan, shapeless, good = run_adapter(tmp_path, source, cases=cases).outcomes
    assert (skipped.status, skipped.message) == (Status.SKIPPED, "not this one")
    assert raised.message == "ValueError: no good" and "adapter.py" in raised.log
    assert nan.status is Status.FAILED and "must return" in shapeless.message
    first = list(OWN.knowledge.sets.names).index("sim00001")
    assert (good.p[first], good.statistic[first], good.reasons[first + 1]) == (0.1, -2, "too odd")
