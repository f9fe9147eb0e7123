"""On real data, the benchmark catches methods that mistake expression for enrichment."""

import pytest

import enrichbench
from support import SHARED

pytestmark = pytest.mark.shared
DATA = SHARED / "data"
UNSTRATIFIED = """
import numpy as np
from scipy.stats import rankdata

from enrichbench import method
from enrichbench.stats.linear import Regression
from enrichbench.stats.tally import permutation_test

@method(null="hybrid")
def unstratified(expression, design, permutations, sets):
    regression = Regression(expression, design)
    def genes(labels):
        return rankdata(np.abs(regression.fit(labels).t), axis=0)
    def sums(scores, case):
        return sets.of(case).members @ scores
    return permutation_test(design, permutations, sets, genes, sums).upper
"""


@pytest.mark.parametrize("filter_counts", [True, False])
def test_netperm_calls_no_random_set_of_well_expressed_genes(filter_counts):
    results = enrichbench.analyze(
        DATA / "expression/TB_HIV",
        DATA / "jobs/random-expressed.gmt",
        methods="netperm",
        calibrate=0,
        filter_counts=filter_counts,
    )
    assert len(results) == 50 and (results["q_value"] < 0.05).sum() == 0


@pytest.mark.slow
def test_a_test_of_unstratified_ranks_is_called_liberal_and_no_control_leads(tmp_path):
    (plugin := tmp_path / "flawed.py").write_text(UNSTRATIFIED)
    methods = [plugin, "netperm[string]", "padog", "control-expression", "control-few"]
    board = enrichbench.run(DATA / "human.yaml", methods=methods, replicates=3, permutations=200)
    board = board.set_index("method")
    flawed, nulls = (
        board.loc["unstratified"],
        ["fpr_gene_labels", "fpr_sample_labels", "fpr_decoys"],
    )
    assert flawed["verdict"] == "liberal" and (flawed[nulls[:2]] < 0.06).all()
    assert (board.loc["netperm[string]", nulls] <= 0.07).all()
    assert board.loc["control-expression", "verdict"] == "liberal"
    headline = ["found", "specific_gain", "power", "auc"]
    assert (board.loc["control-few", headline] <= board.loc["padog", headline]).all()
