import numpy as np
import pandas as pd
import pytest
from scipy import stats

import enrichbench
from enrichbench.base.errors import EnrichbenchError

Z = np.linspace(-4, 5, 40)
P = 2 * stats.norm.sf(np.abs(Z))
Q = stats.false_discovery_control(P)
TABLES = {
    "limma": {"logFC": Z / 2, "AveExpr": 5, "t": Z, "P.Value": P, "adj.P.Val": Q, "B": 1},
    "DESeq2": {"baseMean": 9, "log2FoldChange": Z / 2, "stat": Z, "pvalue": P, "padj": Q},
    "DESeq2 LRT": {"log2FoldChange": Z / 2, "stat": Z**2, "pvalue": P, "padj": Q},
    "edgeR": {"logFC": Z / 2, "logCPM": 5, "LR": Z**2, "PValue": P},
}


@pytest.mark.parametrize("program", TABLES)
def test_each_programs_table_gives_the_same_statistics(study, program):
    table = pd.DataFrame(TABLES[program], study.genes)[::-1]
    text = table.to_csv(sep=" ", index_label=False)
    for data in table, study.write("a.txt", text), study.write("b.csv", table.to_csv(decimal=",")):
        given = study.load(data, samples=None).dataset
        np.testing.assert_allclose([given.effect, given.t, given.p], [Z / 2, Z, P])
        np.testing.assert_array_equal(given.listed, Q < 0.05)


def test_a_filtered_table_is_only_a_list_and_needs_a_background(study):
    table = pd.DataFrame(TABLES["limma"], study.genes)[Q < 0.05]
    with pytest.raises(EnrichbenchError, match="looks filtered"):
        study.load(table, samples=None)
    given = study.load(table, samples=None, background=study.genes).dataset
    assert given.t is None and given.listed.tolist() == list(Q < 0.05)


def test_a_ranking_keeps_infinite_scores_at_its_ends(study):
    scores = pd.Series([-np.inf, *Z[1:-1], np.inf], study.genes)
    for data in scores, study.write("a.rnk", scores[::-1].to_csv(sep="\t", header=False)):
        given = study.load(data, samples=None).dataset
        np.testing.assert_array_equal(given.t[1:-1], Z[1:-1])
        assert np.isfinite(given.t).all() and (np.diff(given.t) > 0).all() and given.listed is None


def test_a_repeated_gene_keeps_its_middle_row(study):
    scores = pd.Series([*Z, 9.0, 0.1], [*study.genes, "G00", "G00"])
    np.testing.assert_array_equal(study.load(scores, samples=None).dataset.t, Z)


def test_a_gene_list_and_its_background(study):
    genes = study.write("list.txt", "Gene symbol\nG03\nG01\nG01\nOTHER\n")
    background = study.write("all.txt", "\n".join(study.genes))
    read = study.load(genes, samples=None, background=background)
    assert list(read.dataset.genes[read.dataset.listed]) == ["G01", "G03"]
    assert "OTHER" in read.notices[0] and len(read.dataset.genes) == 40
    with pytest.raises(EnrichbenchError, match="needs its background"):
        study.load(genes, samples=None)
    with pytest.raises(EnrichbenchError, match="swapped"):
        study.load(background, samples=None, background=["G01", "G03"])
    with pytest.raises(EnrichbenchError, match="--samples cannot apply"):
        study.load(genes, background=background)


def test_true_minus_signs_are_read_and_a_faulty_first_score_is_no_header(study):
    text = pd.Series(Z, study.genes).to_csv(sep="\t", header=False)
    typeset = study.write("a.rnk", text.replace("-", "\N{MINUS SIGN}"))
    np.testing.assert_array_equal(study.load(typeset, samples=None).dataset.t, Z)
    with pytest.raises(EnrichbenchError, match="line 2: 'high' in column score"):
        study.load(study.write("b.rnk", "gene\tscore\nX\thigh\n" + text), samples=None)


WIDE = np.random.default_rng(0).normal(0, 1.5, 300)
WHOLE = pd.DataFrame({"logFC": WIDE / 2, "pvalue": 2 * stats.norm.sf(np.abs(WIDE))}).rename(
    "G{:02d}".format
)


@pytest.mark.parametrize(
    ("table", "sign"),
    [
        (WHOLE.nsmallest(150, "pvalue"), "no p-value is above"),
        (WHOLE[WIDE > 0], "one sign"),
        (WHOLE["logFC"][np.abs(WIDE) > 0.5], "no change is smaller than 0.25"),
        (WHOLE["logFC"].rank().rename("rank"), "If they are ranks"),
        (WHOLE["pvalue"].rename("score"), "If they are p-values"),
        (np.exp(WHOLE["logFC"]).rename("score"), "If they are ratios"),
        (WHOLE["logFC"] * 0 + 1, "tied"),
    ],
)
def test_what_cannot_give_a_right_answer_is_refused(study, table, sign):
    with pytest.raises(EnrichbenchError, match=sign):
        study.load(table, samples=None)
    assert len(study.load(WHOLE, samples=None).dataset.genes) == 300


@pytest.mark.parametrize(
    "columns",
    [
        {"FoldChange": 2 ** (Z / 2)},
        {"Fold change": np.sign(Z) * 2 ** np.abs(Z / 2)},
        {"b": Z / 2, "se_b": 0.5},
        {"drug_vs_none_log2FC": Z / 2},
    ],
)
def test_an_effect_under_another_heading_or_scale(study, columns):
    read = study.load(pd.DataFrame(columns | {"pval": P}, study.genes), samples=None).dataset
    np.testing.assert_allclose([read.effect, read.t], [Z / 2, Z])


def test_rows_that_were_never_tested_leave_the_background(study):
    empty = pd.DataFrame({"logFC": 0.0, "pvalue": 1.0}, [f"X{n}" for n in range(50)])
    for data in (table := pd.concat([WHOLE, empty])), table["logFC"]:
        assert sorted(study.load(data, samples=None).dataset.genes) == sorted(WHOLE.index)


def test_tied_scores_do_not_make_a_gene_family_stand_out():
    scores = pd.Series(np.r_[WIDE[:100], [0.01] * 900], [f"G{n:03d}" for n in range(1000)])
    family = {"family": list(scores.index[100:140])}
    assert (
        enrichbench.analyze(scores, family, methods="fgsea", calibrate=0)["p_value"].item() > 0.01
    )
