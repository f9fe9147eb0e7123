"""The topology methods on degenerate input, in batches and under the null."""

import numpy as np
import pytest
from scipy import stats

from enrichbench.datasets.suite import load_suite
from enrichbench.model import Entry, GeneSets, Knowledge, Pathway, Relation, Status, Topology
from enrichbench.protocols.base import CaseId
from enrichbench.protocols.labels import GeneLabels, Observed, SampleLabels
from enrichbench_methods.topology import graphs, perturbation
from support import OWN, SHARED, dataset_of, run_cases, run_one, with_values

METHODS = ["spia", "rontotools", "cepa-ora", "cepa-gsa", "pathnet"]
every_method = pytest.mark.parametrize(
    "contestant", [*METHODS, "cepa-ora[nodes=entries]", "cepa-gsa[nodes=entries]"]
)


def chain(genes):
    """Knowledge of one pathway, in which each gene activates the next."""
    entries = tuple(Entry(str(i), (gene,)) for i, gene in enumerate(genes))
    relations = tuple(
        Relation(str(i), str(i + 1), "PPrel", ("activation",)) for i in range(len(genes) - 1)
    )
    return Knowledge(
        GeneSets.of({"chain": genes}), Topology({"chain": Pathway(entries, relations)})
    )


@pytest.mark.parametrize(
    ("contestant", "name", "reason"),
    [
        *((method, "sim00020", graphs.NO_DIAGRAM) for method in METHODS),
        *((method, "sim00013", graphs.NO_EDGE) for method in METHODS[1:]),
        ("spia", "sim00005", "reactions"),
        ("spia", "sim00007", perturbation.SINGULAR),
        ("spia", "sim00009", "activates or inhibits"),
        ("rontotools", "sim00007", perturbation.SINGULAR),
        ("rontotools", "sim00005", "90%"),
        ("cepa-ora", "sim00011", "5 to 500"),
    ],
)
def test_an_unusable_pathway_is_untested_with_its_reason(contestant, name, reason):
    result = OWN.run(contestant)
    assert reason in result.reason[name]
    assert result.p_value["sim00002"] > 0


@pytest.mark.parametrize(
    ("like", "method"),
    [("spia", "spia"), ("rontotools", "rontotools"), ("cepa", "cepa-ora"), ("pathnet", "pathnet")],
)
def test_the_control_covers_what_the_method_covers(like, method):
    control = OWN.run(f"control-coverage[like={like}]")
    assert control.reason.equals(OWN.run(method).reason)
    tested = control.reason == ""
    assert control.p_value[tested].equals(OWN.run("control-random").p_value[tested])


@every_method
def test_a_case_does_not_depend_on_its_batch(contestant):
    cases = [CaseId(each(), i) for each in (GeneLabels, SampleLabels) for i in range(3)]
    together = run_cases(contestant, OWN.dataset(), OWN.knowledge, cases).p
    for case, row in zip(cases, together, strict=True):
        alone = run_cases(contestant, OWN.dataset(), OWN.knowledge, [case]).p[0]
        assert np.isfinite(alone).any()
        np.testing.assert_array_equal(alone, row)


@every_method
def test_constant_data_find_nothing(contestant):
    dataset = with_values(OWN.dataset(), np.full(OWN.dataset().values.shape, 5.0))
    result = run_one(contestant, dataset, OWN.knowledge)
    assert result.reason.equals(OWN.run(contestant).reason)
    assert (result.p_value.dropna() == 1).all()


@every_method
def test_a_graph_without_measured_genes_is_untested(contestant):
    result = run_one(contestant, OWN.dataset(), chain([f"x{i}" for i in range(8)]))
    assert result.reason["chain"] == graphs.UNMEASURED


@every_method
def test_a_topology_without_edges_leaves_every_set_untested(contestant):
    assert run_one(contestant, OWN.dataset(), chain(["1001"])).p_value.isna().all()


@every_method
def test_two_against_two_with_every_gene_in_the_pathway(contestant):
    dataset = dataset_of(np.random.default_rng(1).normal(size=(30, 4)), [0, 0, 1, 1])
    assert 0 < run_one(contestant, dataset, chain(list(dataset.genes))).p_value["chain"] <= 1


@pytest.mark.parametrize("shift", [-3, 3])
def test_spia_accumulates_down_a_chain_with_the_sign_of_the_change(shift):
    groups = np.arange(10) >= 5
    values = np.random.default_rng(1).normal(0, 0.1, (50, 10))
    values[0, groups] += shift
    dataset = dataset_of(values, groups)
    result = run_one("spia[list=top:1]", dataset, chain(list(dataset.genes[:5])))
    change = values[0, groups].mean() - values[0, ~groups].mean()
    assert result.statistic["chain"] == pytest.approx(4 * change)


def test_cepa_gsa_uses_the_paired_t_within_pairs():
    dataset = OWN.dataset("paired")
    values, groups = dataset.values[:6], dataset.design.groups
    t = stats.ttest_rel(values[:, groups], values[:, ~groups], axis=1).statistic
    result = run_one("cepa-gsa", dataset, chain(list(dataset.genes[:6])))
    assert result.statistic["chain"] == pytest.approx(np.abs(t).mean())


def test_the_calibrated_minimum_holds_its_level_and_the_plain_one_does_not():
    cases = [CaseId(SampleLabels(), i) for i in range(400)]
    rates = {}
    for combine in ("calibrated", "minimum"):
        p = run_cases(f"cepa-gsa[combine={combine}]", OWN.dataset(), OWN.knowledge, cases).p
        rates[combine] = np.mean(p[np.isfinite(p)] <= 0.05)
    assert 0.035 < rates["calibrated"] < 0.065 and rates["minimum"] > 0.1


@pytest.mark.shared
def test_every_method_works_on_mouse():
    suite = load_suite(SHARED / "data/mouse.yaml")
    for contestant in [*METHODS, "control-coverage"]:
        cases = [CaseId(Observed(), 0)]
        (outcome,) = run_cases(contestant, suite.datasets[0], suite.knowledge, cases).outcomes
        assert outcome.status is Status.OK
        assert np.isfinite(outcome.p).sum() >= 50 and np.nanmin(outcome.p) < 0.5
