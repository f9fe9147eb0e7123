"""The tables of Nguyen et al. 2019 and Buzzao et al. 2024, against small examples."""

from math import erfc, sqrt

import numpy as np
import pandas as pd
import pytest
from numpy import nan
from scipy import stats

from enrichbench.datasets.truth import read_related, true_sets
from enrichbench.evaluators import bias, false_positives, networks
from enrichbench.evaluators.datasets import reproducibility
from enrichbench.evaluators.implementations import cpu_time, native_against_original
from enrichbench.evaluators.set_properties import set_properties
from enrichbench.evaluators.targets import knockout_scores, target_ranks, topology_comparison
from enrichbench.model import GeneSets, Network
from evaluators.examples import assert_row, evidence_of, row, targets
from support import SHARED

pytestmark = pytest.mark.filterwarnings("error")


def test_targets_rank_last_when_missing_and_topology_is_compared_without_controls():
    p = {
        "topology": {"observed": [[0.1, 0.2, 0.3], [0.1, 0.1, 0.3]]},
        "other": {"observed": [[nan, 0.2, 1.0], [0.1, 0.5, 0.3]]},
        "control": {"observed": [[0.1, 0.2, 0.3]] * 2},
    }
    records = {"topology": {"family": "topology"}, "control": {"control": True}}
    evidence = evidence_of(p, targets(0, 1), records=records)
    assert target_ranks(evidence)["rank"].tolist() == [1, 1.5, 3, 3, 1, 2]
    # U = 0 against a mean of 2; one tie of two leaves a variance of 4/12 * (5 - 6/12).
    assert_row(
        row(topology_comparison(evidence), measure="target_rank"),
        n_other=2,
        median_topology=1.25,
        median_other=3,
        p_value=erfc(1.5 / sqrt(1.5) / sqrt(2)),
    )
    assert_row(row(topology_comparison(evidence), measure="target_p_value"), median_other=0.75)


def test_knockout_scores():
    truth = [(0, 0, "knockout", 0), (0, 1, "knockout", 0), (1, 0, "target", 0)]
    evidence = evidence_of({"m": {"observed": [[0.01, nan, 0.01, 0.05, nan]] * 2}}, truth)
    found = row(knockout_scores(evidence), method="m")
    assert_row(found, accuracy=3 / 5, sensitivity=1 / 2, specificity=2 / 3, auc=(2.5 + 0.5) / 6)


def pool(*columns):
    return np.array(columns).T[None]


LOW, HIGH, EVEN = [0.1, 0.1, 0.1, 0.9], [0.9, 0.9, 0.9, 0.1], [0.2, 0.4, nan, 0.6]


def test_skewness_is_the_third_standardised_moment():
    evidence = evidence_of({"m": {"control-pool": pool(LOW, HIGH, EVEN, [0.3] * 4, [nan] * 4)}})
    table = bias.pathway_skewness(evidence)
    np.testing.assert_allclose(table["skewness"], [2 / sqrt(3), -2 / sqrt(3), 0, nan], atol=1e-12)
    assert table["bias"].tolist() == ["toward 0", "toward 1", "none", "constant"]
    found = row(bias.bias_by_method(evidence), method="m")
    assert_row(found, pathways=4, toward_0=1, toward_1=1, biased=2, constant=1)


def test_skewness_gathered_in_blocks_equals_that_of_all_values():
    p = np.random.default_rng(0).random((4, 10, 3)) ** 3
    p[0, :, 1], p[..., 2] = nan, 1 - p[..., 2] * 1e-7
    table = bias.pathway_skewness(evidence_of({"m": {"gene-labels": p}}))
    expected = stats.skew(p.reshape(-1, 3), nan_policy="omit")
    np.testing.assert_allclose(table["skewness"], expected, rtol=1e-6)


@pytest.mark.parametrize("replicates", [4, 30, 500])
def test_a_uniform_method_scores_what_the_table_expects(replicates):
    p = np.random.default_rng(1).random((1, replicates, 4000))
    found = row(bias.bias_by_method(evidence_of({"m": {"control-pool": p}})), method="m")
    assert found["biased"] == pytest.approx(found["biased_if_uniform"], abs=4 * sqrt(4000 / 4))


def test_the_four_factors_decide_in_turn():
    fair, skewed = pool(EVEN, EVEN), pool(LOW, EVEN)
    p = {
        "biased": ([[0.01, 0.5], [0.01, 0.5]], skewed),
        "constant": ([[0.01, 0.5], [0.01, 0.5]], pool([0.5] * 4, [0.5] * 4)),
        "worse rank": ([[0.02, 0.01], [0.01, 0.5]], fair),
        "worse auc": ([[0.01, 0.5], [0.9, 0.5]], fair),
        "worse p": ([[0.2, 0.5], [0.01, 0.5]], fair),
        "best": ([[0.1, 0.5], [0.01, 0.5]], fair),
        "as good": ([[0.1, 0.5], [0.01, 0.5]], fair),
    }
    evidence = evidence_of(
        {name: {"observed": a, "control-pool": b} for name, (a, b) in p.items()},
        [(0, 0, "target", 0), (1, 0, "knockout", 0)],
    )
    table = bias.four_factor_order(evidence)
    order = ["best", "as good", "worse p", "worse auc", "worse rank", "biased", "constant"]
    assert table["method"].tolist() == order
    assert table["place"].tolist() == [1, 1, 3, 4, 5, 6, 7]
    found = row(bias.bias_by_pathway(evidence), gene_set="s0")
    assert_row(found, methods=7, toward_0=1, toward_1=0, constant=1)


def test_false_positives_are_over_tested_sets():
    # Only the second case survives Benjamini-Hochberg: 0.04 * 2 / 2.
    null = [[[0.02, 0.05, 1.0], [0.04, 0.03, nan], [nan] * 3]]
    evidence = evidence_of({"m": {"sample-labels": null}})
    assert false_positives.pathway_fpr(evidence)["fpr"].tolist() == [1, 0.5, 0]
    histogram = false_positives.null_histograms(evidence)
    assert histogram["count"].tolist() == [3, 1, *[0] * 17, 1]
    assert histogram["density"][0] == 12
    found = row(false_positives.null_discoveries(evidence), method="m")
    assert_row(found, cases=2, any_discovery=0.5, fpr=0.6)


def test_network_properties_of_a_triangle_with_a_tail():
    network = Network.of("abccd", "bcade")
    table = set_properties(GeneSets.of({"in": "abcez", "out": "z"}), network)
    assert_row(
        row(table, gene_set="in"),
        size=4,
        components=2,
        clustering=3 / 4,
        median_degree=2,
        max_degree=3,
        intralink_fraction=3 / 5,
        hub_fraction=1,
        link_density=3 / 6,
        hub_density=1 / 4,
    )
    assert_row(row(table, gene_set="out"), size=0, clustering=nan, link_density=nan)


def test_network_tables():
    def null(rates):
        return {"gene-labels": np.where(np.arange(20)[:, None] < rates, 0.01, 0.5)[None]}

    rising = np.arange(12)
    p = {"n[x]": null(rising), "n[y]": null(rising + 3), "o[x]": null(0 * rising)}
    sizes = pd.DataFrame({"gene_set": [f"s{i}" for i in rising], "size": rising**2})
    evidence = evidence_of(
        p,
        records={label: {"method": label[0], "network": label[2]} for label in p},
        set_properties=pd.concat(
            [sizes.assign(network="x"), sizes.assign(network="y", size=-rising)]
        ),
    )
    np.testing.assert_allclose(networks.property_correlations(evidence)["spearman"], [1, -1, nan])
    worst = networks.false_pathways(evidence).query("method == 'n[x]'")
    assert worst["gene_set"].tolist() == [f"s{i}" for i in range(11, 1, -1)]
    assert_row(row(worst, place=1), fpr=11 / 20, mean_fpr=11 / 40)
    found = row(networks.network_properties(evidence), network="y", gene_set="s0")
    assert_row(found, z=5.5 / sqrt(13))
    # U = 36 + 9/2 against a mean of 72, with nine ties of two.
    z = (72 - 40.5 - 0.5) / sqrt(144 / 12 * (25 - 9 * 6 / (24 * 23)))
    found = row(networks.network_comparison(evidence), protocol="gene-labels")
    assert_row(found, other="n[y]", median_fpr=5.5 / 20, p_value=erfc(z / sqrt(2)))


def test_reproducibility_is_within_a_disease():
    p = [[0.01, 0.01, 0.01, 0.5], [0.01, nan, 0.5, 0.01], [0.5] * 4, [nan] * 4, [0.01] * 4]
    table = reproducibility(evidence_of({"m": {"observed": p}}, diseases="aaaab"))
    np.testing.assert_equal(table["jaccard"].to_numpy(), [1 / 4, 0, 0])
    np.testing.assert_equal(table["simpson"].to_numpy(), [1 / 2, nan, nan])


def test_native_against_original_uses_what_both_gave():
    p = {
        "m": {"observed": [[0.001, 0.04, 0.5, 0.2], [0.5] * 4]},
        "m@r": {"observed": [[0.1, 0.004, 0.5, nan], [nan] * 4]},
        "mm": {"observed": [[0.5] * 4] * 2},
    }
    evidence = evidence_of(p)
    evidence.context["cases"]["cpu_seconds"] = [2, 100, 10, nan, 1, 1]
    found = row(native_against_original(evidence), original="m@r")
    assert_row(found, compared=3, spearman=0.5, same_call=2 / 3, median_log10_gap=1, speedup=5)
    assert_row(row(cpu_time(evidence), method="m"), cases=2, total=102, median=51, max=100)


@pytest.mark.shared
def test_buzzaos_82_datasets_have_1729_positives():
    folder = SHARED / "data" / "truth"
    ids = pd.read_csv(folder / "buzzao2024-targets.tsv", sep="\t", index_col=0)["Pathway ID"]
    studies = pd.read_csv(folder / "buzzao2024-datasets.tsv", sep="\t")
    datasets = pd.DataFrame(
        {"dataset": range(82), "target": studies["Disease/Target pathway"].map(ids), "knockout": ""}
    )
    related = read_related(folder / "disease-pathway-network.tsv")
    names = {*ids, *(name for linked in related.values() for name in linked)}
    truth = true_sets(datasets, GeneSets.of(dict.fromkeys(names, "1")), related)
    assert (truth["rank"] <= 20).sum() == 1729
