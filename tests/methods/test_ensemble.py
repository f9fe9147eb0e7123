"""Methods combined."""

import numpy as np
import pytest

import enrichbench
from enrichbench.base.errors import EnrichbenchError
from enrichbench.model import GeneSets, Knowledge, Status
from enrichbench.protocols.base import CaseId
from enrichbench.protocols.labels import SampleLabels
from enrichbench.registry.contestants import resolve
from support import CASE, OWN, assert_equal_values, dataset_of, registry, run_cases


def test_without_calibration_it_is_bonferronis_bound_or_a_geometric_mean():
    members = "fisher(list=top:60:up,discount=true)+camera"
    p = [OWN.run(x).p_value for x in ("fisher[list=top:60:up,discount=true]", "camera")]
    least = OWN.run(f"ensemble[of={members},calibrate=0]").p_value
    assert_equal_values(least, np.minimum(2 * np.minimum(*p), 1))
    mean = OWN.run(f"ensemble[of={members},calibrate=0,by=mean]").p_value
    assert_equal_values(mean, np.minimum(np.e * np.sqrt(p[0] * p[1]), 1))


def test_it_holds_its_level_when_its_members_do_not():
    rng = np.random.default_rng(1)
    values = rng.normal(size=(600, 16)) + np.repeat(rng.normal(size=(30, 16)), 20, axis=0)
    data = dataset_of(values, [0, 1] * 8)
    sets = Knowledge(GeneSets.of({f"s{i}": data.genes[20 * i : 20 * i + 20] for i in range(30)}))
    cases = [CaseId(SampleLabels(), i) for i in range(60)]
    raw, calibrated = (
        np.mean(run_cases(f"ensemble[of=ulm+cerno{x}]", data, sets, cases).p < 0.05)
        for x in (",calibrate=0", "")
    )
    assert raw > 0.3 and 0.03 < calibrated < 0.065


def test_a_member_that_declines_is_named():
    singles = Knowledge(GeneSets.of({gene: [gene] for gene in OWN.dataset().genes}))
    (outcome,) = run_cases("ensemble[of=ulm+mlm]", OWN.dataset(), singles).outcomes
    assert outcome.status is Status.SKIPPED and outcome.message.startswith("its member mlm: ")


@pytest.mark.parametrize("label", ["ensemble", "ensemble[of=camera]"])
def test_it_asks_for_its_members(label):
    with pytest.raises(EnrichbenchError, match="two or more methods"):
        resolve(label, registry())


def test_analyze_reports_it_calibrated():
    found = enrichbench.analyze(CASE / "plain", CASE / "sets.gmt", methods="ensemble[of=ulm+cerno]")
    assert set(found["gene_set"][:3]) >= {"sim00001", "sim00002"}
    ranks = found["p_value"] * 200
    np.testing.assert_allclose(ranks, ranks.round())
    assert any("among 200 of the 11,440 ways" in each for each in found.attrs["notices"])
