import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.cli import make_app
from support import CASE

MATRIX, SHEET = CASE / "plain" / "expression.tsv", CASE / "plain" / "samples.tsv"
SETS = CASE / "sets.gmt"
PLUGIN = """
import numpy as np
from enrichbench.registry import hookimpl, method, methods_in

def totals(expression, members, *, times):
    return times * (members @ expression)

@method(sample_scores=totals)
def total(genes, sets, *, times: float = 1):
    return np.ones(sets.shape)

@method(sample_scores=lambda expression, members: (members @ expression).T)
def turned(genes, sets):
    return np.ones(sets.shape)

@hookimpl
def register_methods():
    return methods_in(__name__)
"""


def read(path):
    return pd.read_csv(path, sep="\t", index_col=0)


@pytest.mark.parametrize("method", ["gsva", "ssgsea", "zscore", "plage"])
def test_scores_equal_those_of_the_gsva_package(method):
    theirs = read(CASE / "expected" / f"{method}-scores.tsv")
    ours = enrichbench.score(MATRIX, SETS, method=method)
    assert list(ours.columns) == list(theirs.columns) and set(ours.index) == set(theirs.index)
    ours = ours.loc[theirs.index]
    if method == "plage":
        # A singular vector has no sign of its own.
        ours = ours.mul(np.sign((ours * theirs).sum(axis=1)), axis=0)
    np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-9)


def test_the_sheet_picks_and_orders_the_samples_but_its_groups_change_nothing():
    sheet = read(SHEET).iloc[[9, 0, 12, 3, 4]]
    scores = enrichbench.score(MATRIX, SETS, samples=sheet.reset_index(), method="zscore")
    alone = enrichbench.score(read(MATRIX)[sheet.index], SETS, method="zscore")
    assert list(scores.columns) == list(sheet.index)
    np.testing.assert_array_equal(scores, alone)


def test_counts_are_normalised_so_depth_is_no_signal():
    counts = read(CASE / "counts" / "expression.tsv")
    counts["deeper"] = 10 * counts.iloc[:, 0]
    scores = enrichbench.score(counts, SETS, method="zscore")
    assert (scores["deeper"] - scores.iloc[:, 0]).abs().mean() < 0.1 * scores.std(axis=1).mean()


def test_a_plugin_adds_a_score_with_settings(install):
    install("scores", PLUGIN)
    matrix = read(MATRIX)
    genes = list(matrix.index[:6])
    scores = enrichbench.score(matrix, {"first": genes}, method="total[times=2]")
    np.testing.assert_allclose(scores.loc["first"], 2 * matrix.loc[genes].sum())
    with pytest.raises(EnrichbenchError, match="shape"):
        enrichbench.score(matrix, SETS, method="turned")


def test_collections_are_scored_apart_and_shared_names_are_told_apart():
    genes = list(read(MATRIX).index)
    first, second = {"a": genes[:20], "b": genes[20:40]}, {"b": genes[40:60], "c": genes[60:80]}
    both = enrichbench.score(MATRIX, [first, second], method="ssgsea")
    assert list(both.index) == ["a", "sets 1: b", "sets 2: b", "c"]
    np.testing.assert_array_equal(both[2:], enrichbench.score(MATRIX, second, method="ssgsea"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "fisher"}, "no score to each sample.*gsva, plage, ssgsea.* zscore"),
        ({"method": "gsva,plage"}, "one method at a time"),
        ({"method": "gsva[calibrate=99]"}, "only to tests"),
        ({"scale": "logs"}, "unknown scale"),
        ({"min_size": 10_000}, "no set has"),
    ],
)
def test_a_wrong_request_is_refused(options, message):
    with pytest.raises(EnrichbenchError, match=message):
        enrichbench.score(MATRIX, SETS, **options)


def test_one_sample_is_enough_only_for_a_method_that_ranks_within_it():
    options = {"sets": SETS, "sample_columns": ["s1"]}
    assert enrichbench.score(MATRIX, method="ssgsea", **options).notna().all(axis=None)
    for method in ("gsva", "zscore", "plage"):
        with pytest.raises(EnrichbenchError, match="two samples"):
            enrichbench.score(MATRIX, method=method, **options)


def test_results_and_repeated_samples_are_not_scored():
    with pytest.raises(EnrichbenchError, match="read as results"):
        enrichbench.score(CASE / "expected" / "limma.tsv", SETS)
    with pytest.raises(EnrichbenchError, match="repeated sample names: 's1'"):
        enrichbench.score(read(MATRIX).rename(columns={"s2": "s1"}), SETS)


def test_the_command_writes_scores_and_a_heat_map_by_group(tmp_path):
    sheet = read(SHEET).sample(frac=1, random_state=1)
    sheet.to_csv(tmp_path / "sheet.tsv", sep="\t")
    out = tmp_path / "scores"
    arguments = [MATRIX, "--sets", SETS, "--samples", tmp_path / "sheet.tsv", "--out", out]
    done = CliRunner().invoke(make_app(), ["score", *map(str, arguments)], catch_exceptions=False)
    assert "24 gene sets in 16 samples by gsva" in done.output
    assert list(read(out / "scores.tsv").columns) == list(sheet.index)
    groups = sheet["group"][read(out / "figures" / "scores.tsv").columns]
    assert len(groups) == 16 and (groups != groups.shift()).sum() == 2
    assert "could not be made" not in (out / "report.html").read_text("utf-8")
    assert "Hänzelmann" in (out / "figures" / "methods.txt").read_text("utf-8")

    (out / "report.html").unlink()
    enrichbench.report(out)
    assert (out / "report.html").exists()


def test_a_users_file_is_never_replaced(tmp_path):
    (tmp_path / "scores.tsv").write_text("mine")
    with pytest.raises(EnrichbenchError, match="--out"):
        enrichbench.score(MATRIX, SETS, out=tmp_path, report=False)
    assert (tmp_path / "scores.tsv").read_text() == "mine"
