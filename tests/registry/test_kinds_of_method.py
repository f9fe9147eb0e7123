"""Methods that return a score, or that need counts, symbols or weights."""

import dataclasses

import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench import EnrichbenchError, Result, method
from enrichbench.io.sets import read_sets
from enrichbench.model import GeneSets, GivenStatistics, Knowledge, Status
from enrichbench.protocols.base import CaseId
from enrichbench.protocols.labels import GeneLabels, SampleLabels
from support import CASE, OWN, assert_equal_values, dataset_of, run_cases, run_one, weighted


@method(returns="score", signed=True)
def mean_t(genes, sets):
    return sets.sum(genes.t) / sets.sizes


@method(returns="score", per_case=True)
def mean_t_by_name(genes, sets):
    return {name: genes.t[ids].mean() for name, ids in sets.items()}


def test_a_score_is_kept_and_gets_valid_p_values():
    batched, by_name = OWN.run(mean_t), OWN.run(mean_t_by_name)
    assert_equal_values(batched.statistic, by_name.statistic)
    assert_equal_values(batched.p_value, by_name.p_value)
    assert batched.p_value[["sim00001", "sim00002"]].max() < 0.01
    null = run_cases(
        mean_t, OWN.dataset(), OWN.knowledge, [CaseId(SampleLabels(), i) for i in range(80)]
    )
    assert 0.03 < np.mean(null.p < 0.05) < 0.07


def test_without_samples_a_score_is_calibrated_on_shuffled_genes():
    data = OWN.dataset()
    ranking = GivenStatistics("ranking", data.genes, t=OWN.expected("limma").t[data.genes].values)
    assert run_one(mean_t, ranking, OWN.knowledge).p_value["sim00001"] < 0.01
    null = run_cases(mean_t, ranking, OWN.knowledge, [CaseId(GeneLabels(), i) for i in range(80)])
    assert 0.03 < np.mean(null.p < 0.05) < 0.07


def test_statistics_without_p_values_are_refused_unless_declared():
    @method()
    def undeclared(genes, sets):
        return Result(np.full(sets.shape, np.nan), sets.sum(genes.t))

    (outcome,) = run_cases(undeclared, OWN.dataset(), OWN.knowledge).outcomes
    assert outcome.status is Status.FAILED and "returns a score" in outcome.message


def suite_with(folder, rows):
    (folder / "datasets.tsv").write_text(
        "id\ttarget\tsign\n" + "".join(f"{CASE / name}\t{x}\t{sign}\n" for name, x, sign in rows)
    )
    (folder / "suite.yaml").write_text(
        f"datasets: datasets.tsv\nsets: {CASE / 'sets.gmt'}\nmin_size: 5"
    )
    return folder / "suite.yaml"


def test_scores_rank_the_sets_and_directions_are_scored(tmp_path):
    @method(returns="score", signed=True)
    def by_name(sets):
        """The same under every labelling, so that each p-value is 1."""
        return -1.0 * np.arange(len(sets), 0, -1)

    @method(returns="score", signed=True)
    def mean_t(genes, sets):
        return sets.sum(genes.t) / sets.sizes

    suite = suite_with(tmp_path, [("plain", "sim00001", 1), ("paired", "sim00002", "down")])
    board = enrichbench.run(
        suite, methods=[by_name, mean_t, "fisher"], protocols="observed", jobs=1
    )
    board = board.set_index("method")
    assert board.loc["by-name", "tpr"] == 0 and board.loc["by-name", "rank_score"] > 0.9
    np.testing.assert_equal(
        board["direction"][["by-name", "mean-t", "fisher"]].values, [0.5, 1, np.nan]
    )


def test_counts_arrive_raw_and_other_scales_are_declined():
    @method(per_case=True, returns="score")
    def reads(counts, sets):
        return {name: counts.loc[ids].to_numpy().sum() for name, ids in sets.items()}

    data = OWN.dataset("counts")
    expected = OWN.knowledge.sets.over(data.genes) @ data.values.sum(axis=1)
    np.testing.assert_equal(run_one(reads, data, OWN.knowledge).statistic.values, expected)
    (outcome,) = run_cases(reads, OWN.dataset(), OWN.knowledge).outcomes
    assert outcome.status is Status.SKIPPED and "needs counts" in outcome.message


def test_symbols_are_those_of_the_ids():
    @method(per_case=True)
    def names(symbols, sets):
        return {name: 0.01 if "TP53" in set(symbols[ids]) else 1 for name, ids in sets.items()}

    genes = ["1026", "1956", "4609", "672", "7157"]
    data = dataset_of(np.random.default_rng(0).normal(size=(5, 4)), [0, 1] * 2, genes=genes)
    sets = Knowledge(GeneSets.of({"with": ["7157", "672"], "without": ["1956", "4609"]}))
    assert run_one(names, data, sets).p_value.tolist() == [0.01, 1]


def test_weights_follow_their_genes_under_any_gene_map():
    @method(per_case=True)
    def by_name(genes, weights):
        sums = pd.Series({name: own @ genes.t[own.index] for name, own in weights.items()})
        return pd.DataFrame({"p_value": 1, "statistic": sums})

    @method()
    def batched(genes, weights):
        return Result(np.ones(weights.shape), weights.sum(genes.t))

    cases, knowledge = [CaseId(GeneLabels(), 1)], weighted(OWN.knowledge)
    a, b = (run_cases(x, OWN.dataset(), knowledge, cases).statistic for x in (by_name, batched))
    np.testing.assert_allclose(a, b)
    assert not np.allclose(b, run_cases(batched, OWN.dataset(), OWN.knowledge, cases).statistic)


def weights_by_name(sets):
    pairs = zip(np.repeat(sets.names, sets.sizes), sets.genes[sets.membership.indices], strict=True)
    return dict(zip(pairs, sets.weights, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "source\ttarget\tweight\nA\tg2\t-0.5\nA\tg1\t2\nB\tg1\t1\n",
        "tf;target;weight\nB;g1;1\nA;g1;2,0\nA;g2;\N{MINUS SIGN}0,5\n",
        "set,gene,sign,weight\nA,g1,+,2\nA,g2,-,0.5\nB,g1,up,1\nB,g1,up,1\n",
    ],
)
def test_tables_give_weights(text, tmp_path):
    (tmp_path / "sets.csv").write_text(text, encoding="utf-8")
    sets = read_sets(tmp_path / "sets.csv")
    assert weights_by_name(sets) == {("A", "g1"): 2, ("A", "g2"): -0.5, ("B", "g1"): 1}
    assert sets.digest == read_sets({"A": {"g2": -0.5, "g1": 2}, "B": ["g1"]}).digest
    assert sets.digest != dataclasses.replace(sets, weights=None).digest
    assert weights_by_name(sets.select(np.array([False, True]))) == {("B", "g1"): 1}
    merged = sets.renamed(np.array(["x", "x"], dtype=object))
    assert weights_by_name(merged) == {("A", "x"): 0.75, ("B", "x"): 1}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("A\tg1\thigh\n", "line 3: the weight"), ("A\tg0\t-1\n", "line 3: g0 has a second weight")],
)
def test_bad_weights_are_named(rows, cause, tmp_path):
    (tmp_path / "sets.tsv").write_text(f"set\tgene\tweight\nA\tg0\t1\n{rows}")
    with pytest.raises(EnrichbenchError, match=cause):
        read_sets(tmp_path / "sets.tsv")


def test_analyze_takes_repressed_targets_that_fall_as_a_rise():
    members = OWN.knowledge.sets.as_dict()
    sets = {name: iter(genes) for name, genes in members.items()}
    sets["regulon"] = dict.fromkeys(members["sim00001"], 1) | dict.fromkeys(members["sim00002"], -1)
    sets["repressor"] = dict.fromkeys(members["sim00001"], -1)
    found = enrichbench.analyze(CASE / "plain", sets, methods="modset,camera", calibrate=0)
    rows = found[found["method"] == "modset"].set_index("gene_set")
    assert rows["direction"][["regulon", "repressor"]].tolist() == ["up", "down"]
    assert rows["statistic"]["regulon"] > rows["statistic"]["sim00001"] > 0
    assert "The weights in sets are not used by camera." in found.attrs["notices"]
