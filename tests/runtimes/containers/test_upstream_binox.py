"""The adapter of the authors' BinoX, against a stand-in with the same interface."""

import dataclasses
import os
from pathlib import Path

import numpy as np
import pytest

from enrichbench.model import GeneSets, Status
from enrichbench.protocols.base import CaseId
from enrichbench.protocols.labels import GeneLabels, Observed
from enrichbench.registry.records import Image
from enrichbench.runtimes.launchers.folders import KEPT_MARKER
from runtimes.containers.shell import BASE, everywhere
from support import OWN, registry, run_cases

STAND_IN = Path(__file__).parent / "stand-in-binox"
CASES = [CaseId(Observed(), 0), CaseId(GeneLabels(), 1)]

# The stand-in is a shell script.
pytestmark = pytest.mark.posix


@pytest.fixture
def upstream(monkeypatch, cold_cache):
    monkeypatch.setenv("PATH", f"{STAND_IN}{os.pathsep}{os.environ['PATH']}")
    method = registry().method("binox@upstream")
    code = dataclasses.replace(method.implementation, image=Image("stand-in-binox", STAND_IN))
    return dataclasses.replace(method, implementation=code)


@everywhere
def test_lists_and_sets_arrive_and_the_random_network_is_made_once(upstream, runtime, cold_cache):
    def run():
        table = run_cases(upstream, OWN.dataset(), OWN.knowledge, CASES, runtime=runtime, base=BASE)
        assert table.outcomes[0].status is Status.OK, table.outcomes[0].log
        (kept,) = cold_cache.glob("kept/*/*.randNet")
        return table.p, kept.read_text()

    linked = set(OWN.knowledge.network.genes)
    sets = GeneSets.of({k: linked & set(x) for k, x in OWN.knowledge.sets.as_dict().items()})
    knowledge = dataclasses.replace(OWN.knowledge, sets=sets)
    overlap = run_cases("fisher", OWN.dataset(), knowledge, CASES).statistic
    (p, first), (_, second) = run(), run()
    np.testing.assert_allclose(p, np.where(overlap > 1, 1 / (1 + overlap), 1), rtol=1e-5)
    assert first == second and first.count("\n") == len(OWN.knowledge.network.links) + 2


def test_an_error_that_the_program_only_prints_fails_the_case(upstream, cold_cache):
    label = "binox@upstream[randomisations=13]"
    (outcome,) = run_cases(label, OWN.dataset(), OWN.knowledge, runtime="local").outcomes
    assert outcome.status is Status.FAILED and "unlucky" in outcome.log
    assert {file.name for file in cold_cache.glob("kept/*/*")} <= {KEPT_MARKER}
