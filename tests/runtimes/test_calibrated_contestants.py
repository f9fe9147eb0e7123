"""`NAME[calibrate=N]`."""

import sys

import numpy as np
import pytest

import enrichbench
from enrichbench import EnrichbenchError, method
from enrichbench.engine.plan import make_runnable
from enrichbench.model import Status
from enrichbench.protocols.base import CaseId
from enrichbench.protocols.labels import GeneLabels, Observed, SampleLabels
from enrichbench.protocols.spike_in import SpikeIn
from enrichbench.registry.contestants import resolve
from enrichbench.registry.declare import record_of
from enrichbench.registry.records import Container, Method
from support import CASE, OWN, dataset_of, registry, run_cases, run_one

ADAPTER = """
def test(case):
    return {name: 1 / (1 + len({*genes} & {*case.de})) for name, genes in case.sets.items()}
"""


def run(contestant, cases=None, dataset=None, **execution):
    return run_cases(contestant, dataset or OWN.dataset(), OWN.knowledge, cases, **execution)


def test_it_repairs_a_liberal_method():
    cases = [CaseId(SampleLabels(), replicate) for replicate in range(120)]
    assert np.mean(run("camera", cases).p < 0.05) > 0.1
    assert 0.03 < np.mean(run("camera[calibrate=199]", cases).p < 0.05) < 0.06


def test_p_values_do_not_depend_on_the_batch():
    protocols = Observed(), GeneLabels(), SampleLabels(), SpikeIn(OWN.knowledge.sets)
    cases = [CaseId(protocol, replicate) for protocol in protocols for replicate in range(2)]
    alone = [run("fisher[calibrate=19]", [case]).p[0] for case in cases]
    np.testing.assert_array_equal(run("fisher[calibrate=19]", cases).p, alone)


def test_three_against_three_stops_at_a_tenth():
    data = OWN.dataset()
    few = dataset_of(data.values[:, 4:10], data.design.groups[4:10], genes=data.genes)
    assert run("camera[calibrate=199]", dataset=few).p.min() == 0.1


def test_a_command_is_calibrated_like_a_function(tmp_path, monkeypatch):
    (adapter := tmp_path / "adapter.py").write_text(ADAPTER)
    container = Container(None, (sys.executable, "{kit}/dispatch.py", "{adapter}"), (adapter,))

    @method(family="other", null="competitive")
    def mine(de, sets):
        return 1 / (1 + sets.sum(de))

    command = Method("mine@python", ("de", "sets"), container)
    monkeypatch.setitem(registry().methods, "mine", record_of(mine))
    monkeypatch.setitem(registry().methods, "mine@python", command)
    theirs = run("mine@python[calibrate=9]", runtime="local")
    assert theirs.outcomes[0].status is Status.OK, theirs.outcomes[0].log
    np.testing.assert_allclose(theirs.p, run("mine[calibrate=9]").p)


def test_a_failure_under_permuted_labels_fails_the_case(monkeypatch):
    @method(family="other", null="competitive")
    def fragile(design, sets):
        assert (design.groups == OWN.dataset().design.groups).all()
        return np.full(sets.shape, 0.5)

    monkeypatch.setitem(registry().methods, "fragile", record_of(fragile))
    (outcome,) = run("fragile[calibrate=9]").outcomes
    assert outcome.status is Status.FAILED and "under permuted labels" in outcome.message


def test_each_count_is_stored_apart():
    contestants = resolve("fisher,fisher[calibrate=9],fisher[calibrate=19]", registry())
    entries = make_runnable(contestants, OWN.knowledge, None, print)
    assert len({entry.digest for entry in entries.values()}) == 3


@pytest.mark.parametrize("count", ["-1", "many", "1e9"])
def test_a_bad_count_is_refused(count):
    with pytest.raises(EnrichbenchError, match=f"fisher: calibrate={count}"):
        resolve([f"fisher[calibrate={count}]"], registry())


def test_it_equals_what_analyze_gives_where_every_split_is_used():
    label, sets = "camera[calibrate=199]", CASE / "sets.gmt"
    found = enrichbench.analyze(CASE / "paired", sets, methods="camera", jobs=1)
    ours = run_one(label, OWN.dataset("paired"), OWN.knowledge)["p_value"]
    np.testing.assert_allclose(found.set_index("gene_set")["p_calibrated"][ours.index], ours)
