import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench.datasets.suite import load_suite
from enrichbench.io.matrices.low_counts import enough_counts
from support import CASE, OWN, read_expression


@pytest.mark.parametrize("kind", ["3 against 9", "12 against 12"])
def test_the_filter_keeps_what_edger_keeps(kind):
    """The answers are those of edgeR 3.40.2's `filterByExpr(counts, group=...)`."""
    expected = pd.read_csv(CASE / "expected/filterByExpr.tsv", sep="\t")
    counts = sparse_counts()[:, : sum(map(int, kind.split(" against ")))]
    kept = enough_counts(counts, int(kind.split()[0]))
    assert kept.tolist() == expected[kind].tolist() and 0.2 < kept.mean() < 0.8


def sparse_counts():
    """The test case's counts, scaled down so that many genes lie near the cut."""
    counts = read_expression(CASE / "counts/expression.tsv").to_numpy()
    return np.floor(np.hstack([counts, counts[::-1] / 3]) * 10 / np.median(counts))


def test_counts_are_filtered_unless_asked_not_to_and_the_labels_play_no_part():
    matrix, sheet = read_expression(CASE / "counts/expression.tsv"), CASE / "counts/samples.tsv"
    sheet = pd.read_csv(sheet, sep="\t")
    matrix.iloc[:30] = np.random.default_rng(0).poisson(1, (30, 12)) + 1

    def sizes(samples, **options):
        options |= {"methods": "camera", "calibrate": 0, "jobs": 1, "samples": samples}
        return (
            enrichbench.analyze(matrix, CASE / "sets.gmt", **options)
            .sort_values("gene_set")["size"]
            .tolist()
        )

    shuffled = sheet.assign(group=np.roll(sheet["group"], 3))
    assert sizes(sheet) == sizes(shuffled)
    assert sum(sizes(sheet)) < sum(sizes(sheet, filter_counts=False))


def test_a_suite_accounts_for_the_genes_that_it_filters():
    suite, whole = (load_suite(CASE / "suite.yaml", filter_counts=x) for x in (None, False))
    counts = suite.account.set_index("dataset").loc["counts"]
    dropped = len(OWN.dataset("counts").genes) - counts["genes_in_background"]
    assert dropped > 0 and f"too few counts: {dropped}" in counts["why_dropped"]
    assert not whole.account["why_dropped"].str.contains("too few").any()


def test_counts_that_would_all_go_are_refused_with_the_remedy():
    matrix = pd.DataFrame(1, OWN.dataset().genes, ["a1", "a2", "b1", "b2"])
    samples = pd.DataFrame({"sample": matrix.columns, "group": ["case"] * 2 + ["control"] * 2})
    with pytest.raises(enrichbench.EnrichbenchError, match="--no-filter-counts"):
        enrichbench.analyze(matrix, CASE / "sets.gmt", samples=samples)
