"""Findings: how the called sets are arranged, and what the headline says."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, special

import enrichbench
from enrichbench.cli.findings import print_findings
from enrichbench.reports.analysis.answer import summary
from enrichbench.reports.analysis.views import views_of
from enrichbench.workflows.analysis.changes import GeneChanges
from enrichbench.workflows.analysis.findings import Calls
from support import SHARED

GENES = [f"g{n:04}" for n in range(2000)]
UBIQUITIN = GENES[1000:1004]
UNRELATED = {f"other{n}": GENES[1500 + 20 * n : 1520 + 20 * n] for n in range(20)}
SETS = {
    "first": GENES[:40],
    "part of first": GENES[:25] + GENES[500:505],
    "around first": GENES[:40] + GENES[600:640],
    "second": GENES[100:130],
    "like second": GENES[105:130] + GENES[700:715],
    **UNRELATED,
}


def study(n=4):
    values = np.random.default_rng(0).normal(8, 0.5, (len(GENES), 2 * n))
    values[:40, n:] += 2
    values[100:130, n:] -= 2
    names = [f"s{i}" for i in range(2 * n)]
    sheet = pd.DataFrame({"sample": names, "group": ["control"] * n + ["case"] * n})
    return pd.DataFrame(values, GENES, names), sheet


def ranking(*shifts):
    scores = pd.Series(np.random.default_rng(0).normal(size=len(GENES)), GENES, name="t")
    for genes, shift in shifts:
        scores[genes] += shift
    return scores


def arranged(results):
    called = results.dropna(subset="finding")
    return {frozenset(sets) for _, sets in called.groupby("finding")["gene_set"]}


def analyze_as(kind, **options):
    if kind == "matrix":
        matrix, sheet = study(6)
        return enrichbench.analyze(matrix, SETS, samples=sheet, **options)
    if kind == "list":
        return enrichbench.analyze(GENES[:40] + GENES[100:130], SETS, background=GENES, **options)
    scores = ranking((GENES[:40], 5), (GENES[100:130], -5))
    if kind == "table":
        p = 2 * special.ndtr(-scores.abs())
        scores = pd.DataFrame({"gene": GENES, "logFC": scores / 4, "t": scores, "P.Value": p})
    return enrichbench.analyze(scores, SETS, **options)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("matrix", {}),
        ("table", {}),
        ("ranking", {}),
        ("list", {}),
        ("matrix", {"methods": "fisher", "calibrate": 0}),
        ("matrix", {"methods": "camera", "calibrate": 199}),
    ],
)
def test_two_changes_are_two_findings(kind, options, in_process):
    results = analyze_as(kind, **options)
    assert arranged(results) == {
        frozenset({"first", "part of first", "around first"}),
        frozenset({"second", "like second"}),
    }
    q = results["q_calibrated"].fillna(results["q_value"])
    assert results["finding"].notna().equals(q < 0.05)
    for finding in results.findings.itertuples():
        own = set(results.loc[results["finding"] == finding.finding, "gene_set"])
        assert {finding.gene_set, *finding.explained.split("; ")} == own
        planted = GENES[:40] if "first" in own else GENES[100:130]
        assert set(finding.genes.split(", ")[:20]) <= set(planted) and not finding.carried_by


def test_sets_that_share_only_ubiquitin_are_one_finding_that_says_so(capsys):
    sets = {f"u{n}": UBIQUITIN + GENES[200 + 8 * n : 208 + 8 * n] for n in range(12)}
    listed = UBIQUITIN + GENES[1300:1320] + [GENES[200]]
    results = enrichbench.analyze(listed, sets | UNRELATED, background=GENES, methods="fisher")
    assert arranged(results) == {frozenset(sets)}
    assert sorted(results.findings["carried_by"].item().split(", ")) == UBIQUITIN
    print_findings(results.tables, [])
    assert "rests on g100" in capsys.readouterr().out


def calls(scores, sets, ways, p):
    """Calls with chosen p-values. Returns the sets of each finding, and the findings."""
    genes = GeneChanges(pd.DataFrame({"t": scores.to_numpy(), "effect": np.nan, "p": np.nan}))
    members = np.array([np.isin(GENES, each)[genes.table.index] for each in sets], dtype=float)
    found = Calls(sparse.csr_array(members), np.array(ways), np.array(p), genes, None)
    findings = found.findings(cut=0.01)
    return [[each.head, *each.explained] for each in findings], findings


def test_a_fall_within_a_broad_rise_stays_a_finding_of_its_own():
    scores = ranking((GENES[:200], 3), (GENES[200:220], -3))
    assert calls(scores, [GENES[:220], GENES[200:220]], [1, -1], [1e-12, 1e-5])[0] == [[0], [1]]


def test_a_set_at_the_cut_is_not_explained_by_a_finding_that_it_hardly_touches():
    scores = ranking((GENES[:40], 4), (GENES[40:100], 2))
    sets = [GENES[:40], GENES[38:100], GENES[20:40] + GENES[900:920]]
    assert calls(scores, sets, [1, 1, 1], [1e-12, 0.01, 0.01])[0] == [[0, 2], [1]]


def test_overlapping_sets_at_a_permutation_floor_stay_apart_if_both_have_genes_of_their_own():
    scores = ranking((GENES[:90], 5))
    sets = [GENES[:10] + GENES[900:930], GENES[:60], GENES[35:90]]
    assert calls(scores, sets, [1, 1, 1], [0.001] * 3)[0] == [[1, 0], [2]]


def test_calls_that_the_genes_do_not_show_go_by_shared_members():
    sets = [GENES[:40], GENES[:30] + GENES[50:55], GENES[100:140]]
    scores = ranking()
    scores[GENES[:140]] = 0
    assert calls(scores, sets, [0, 0, 0], [1e-6, 1e-4, 1e-3])[0] == [[0, 1], [2]]


def test_the_specific_set_is_strong_and_has_the_largest_change():
    scores = ranking((GENES[:200], 1), (GENES[:20], 3), (GENES[:6], 3))
    sets = [GENES[:200], GENES[:100], GENES[:20], GENES[:6]]
    (finding,) = calls(scores, sets, [1] * 4, [1e-12, 1e-11, 1e-9, 1e-3])[1]
    assert finding.specific == 2


@pytest.mark.parametrize(
    ("n", "options", "cause", "remedy"),
    [
        (3, {"methods": "camera"}, "only 10 splits", "Add samples"),
        (3, {"methods": "gsea", "calibrate": 0}, "below 0.1", "Add samples"),
        (6, {"methods": "camera", "calibrate": 19}, "permutations were used", "Raise --calibrate"),
        (6, {"methods": "gsea", "calibrate": 0, "permutations": 20}, "floor", "--permutations"),
    ],
)
def test_the_headline_does_not_blame_the_sets_for_too_few_splits(
    n, options, cause, remedy, in_process
):
    matrix, sheet = study(n)
    sets = {"first": SETS["first"], **UNRELATED}
    results = enrichbench.analyze(matrix, sets, samples=sheet, **options)
    headline = summary(*views_of(results.tables))
    assert cause in headline and remedy in headline and "None of" not in headline
    assert any(cause in notice for notice in results.notices)


def test_without_a_change_there_is_no_finding(tmp_path):
    results = enrichbench.analyze(ranking(), UNRELATED, out=tmp_path, report=False)
    assert summary(*views_of(results.tables)).startswith("None of 20 gene sets changed")
    written = pd.read_csv(tmp_path / "tables" / "findings.tsv", sep="\t")
    assert written.empty and {"finding", "gene_set", "genes", "explained"} <= set(written)
    assert results["finding"].isna().all()


@pytest.mark.shared
def test_a_ubiquitin_pull_down_leads_with_ubiquitin_binding():
    annotated = pd.read_csv(SHARED / "data/ontology/gene2go-hsa.tsv.gz", sep="\t", dtype=str)
    functions = annotated[annotated["ontology"] == "MF"].groupby("go")["entrez"].agg(set).to_dict()
    folder = SHARED / "data/jobs/ubi"
    options = {"samples": folder / "samples.tsv.gz", "contrast": "Ubi6 vs Ctrl", "max_size": 500}
    results = enrichbench.analyze(folder / "lfq.tsv.gz", functions, **options)
    binding = results.set_index("gene_set").loc["GO:0043130"]
    assert (binding["finding"], binding["direction"]) == (1, "up")
