import numpy as np
import pandas as pd
import pytest

from enrichbench.model import GeneSets, Knowledge
from enrichbench.stats.resampling import draw_labellings
from enrichbench_methods.multivariate.samples import distances
from enrichbench_methods.multivariate.shrinkage import ShrunkCovariance
from enrichbench_methods.multivariate.trees import end_to_end_order, outward_order
from support import (
    OWN,
    SHARED,
    assert_equal_values,
    assert_within_sampling_error,
    dataset_of,
    design_of,
    on_both_references,
    run_one,
)

SIMULATION = SHARED / "reference" / "simulation"
MATRICES = ["A-delta0.2", "D-delta0.3", "F-delta0.5", "H-delta0.7"]
# The package is out by up to this much, where we equal Imhof's integral (see the formulas' tests).
GLOBALTEST_ERROR = 2e-8
GSAR = "[counting=original,ordering=original]"


@on_both_references
def test_globaltest_equals_the_original(reference):
    ours, theirs = reference.run("globaltest"), reference.expected("globaltest")
    assert_equal_values(ours.statistic, theirs.statistic)
    assert_equal_values(ours.p_value, theirs.p_value, atol=GLOBALTEST_ERROR * (reference is OWN))


def test_paired_globaltest_equals_the_original_with_pairs_as_covariates():
    ours, theirs = OWN.run("globaltest", "paired"), OWN.expected("globaltest-paired")
    assert_equal_values(ours.statistic, theirs.statistic)
    assert_equal_values(ours.p_value, theirs.p_value, atol=GLOBALTEST_ERROR)


@on_both_references
@pytest.mark.parametrize(
    ("tail", "column", "floor"),
    [("both", "p_value", 2), ("up", "p_upper", 1), ("down", "p_lower", 1)],
)
def test_gseattperm_replays_the_original(reference, tail, column, floor):
    labels, theirs = reference.permutations("gseattperm"), reference.expected("gseattperm")
    ours = reference.run(f"gseattperm[counting=original,tail={tail}]", permutations=labels)
    assert_equal_values(ours.statistic, theirs.sum_t)
    assert_equal_values(ours.p_value, theirs[column].clip(lower=floor * 0.01 / len(labels)))


@pytest.mark.parametrize(
    ("settings", "suffix"), [("", ""), ("[shrinkage=true,reference=original]", "_shrinkage")]
)
def test_hotelling_equals_the_original_on_unequal_groups(settings, suffix):
    measured = set(OWN.dataset().genes)
    first = {
        name: [gene for gene in genes if gene in measured][:8]
        for name, genes in OWN.knowledge.sets.as_dict().items()
    }
    ours = run_one(f"hotelling{settings}", OWN.dataset(), Knowledge(GeneSets.of(first)))
    theirs = OWN.expected("hotelling-first8")
    assert_equal_values(ours.statistic, theirs[f"statistic{suffix}"])
    assert_equal_values(ours.p_value, theirs[f"p_value{suffix}"])


@pytest.mark.parametrize(
    ("name", "settings"), [("nstat", ""), ("ks-mean", GSAR), ("ks-variance", GSAR)]
)
def test_distance_tests_agree_with_the_originals(name, settings):
    ours, theirs = OWN.run(name + settings), OWN.expected(name)
    assert_equal_values(ours.statistic, theirs.statistic)
    assert_within_sampling_error(ours.p_value, theirs.p_value, 2000)


def simulated(matrix):
    table = pd.read_csv(SIMULATION / "two-group" / f"{matrix}.tsv", sep="\t")
    return dataset_of(table.drop(columns="group").T, table.group)


def answers(name):
    return pd.read_csv(SIMULATION / f"two-group-{name}.tsv", sep="\t", index_col="matrix")


@pytest.mark.shared
@pytest.mark.parametrize(
    ("contestant", "test", "sign"),
    [
        ("globaltest", "globaltest", 1),
        ("hotelling", "hotelling", 1),
        ("hotelling[shrinkage=true,reference=original]", "hotelling-shrinkage", 1),
        ("gseattperm[counting=original,tail=up]", "gseattperm-lower", -1),
        ("gseattperm[counting=original,tail=down]", "gseattperm-upper", -1),
        ("nstat", "n-statistic", 1),
        ("ks-mean[counting=original,ordering=original]", "ks-mean", 1),
        ("ks-variance[counting=original,ordering=original]", "ks-variance", 1),
    ],
)
def test_the_simulation_studys_tests_equal_their_originals(contestant, test, sign):
    theirs = answers("expected").loc[lambda table: table.test == test]
    datasets = {matrix: simulated(matrix) for matrix in MATRICES}
    knowledge = Knowledge(GeneSets.of({"all": datasets[MATRICES[0]].genes}))
    labels = draw_labellings(design_of(np.arange(100) < 50), 20_000, seed=1)
    rows = {
        name: run_one(contestant, each, knowledge, permutations=labels)
        for name, each in datasets.items()
    }
    ours = pd.concat(rows).droplevel(1)
    assert_equal_values(sign * ours.statistic, theirs.statistic)
    if theirs.draws.isna().all():
        assert_equal_values(ours.p_value, theirs.p_value)
    else:
        both_seeds = (theirs.p_value + theirs.p_value_seed2) / 2
        assert_within_sampling_error(ours.p_value, both_seeds, 2 / (1 / 2000 + 1 / len(labels)))


@pytest.mark.shared
@pytest.mark.parametrize("matrix", MATRICES)
def test_tree_orders_equal_the_originals(matrix):
    between, theirs = distances(simulated(matrix).values), answers("tree-orders").loc[matrix]
    np.testing.assert_array_equal(end_to_end_order(between) + 1, theirs.ks_mean_row)
    np.testing.assert_array_equal(outward_order(between) + 1, theirs.ks_variance_row)


@pytest.mark.shared
@pytest.mark.parametrize("matrix", MATRICES)
def test_shrinkage_weights_equal_the_originals(matrix):
    dataset, theirs = simulated(matrix), answers("intermediates").loc[matrix]
    for group, members in {
        "case": dataset.design.groups,
        "control": ~dataset.design.groups,
    }.items():
        values = dataset.values[:, members]
        ours = ShrunkCovariance(values - values.mean(axis=1, keepdims=True), members.sum() - 1)
        assert ours.correlation_weight == pytest.approx(theirs[f"lambda_cor_{group}"])
        assert ours.variance_weight == pytest.approx(theirs[f"lambda_var_{group}"])
