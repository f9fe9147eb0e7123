"""`evaluate`, and evaluators from plugins."""

import json
from types import SimpleNamespace

import pandas as pd
import pytest

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.evaluators import evaluator
from enrichbench.registry import discovery
from enrichbench.registry.contestants import resolve
from enrichbench.registry.hooks import hookimpl
from enrichbench.registry.presets import load_preset
from support import CASE, SHARED, registry

SUITE = CASE / "suite.yaml"
COLUMNS = ["method", "dataset", "gene_set", "p_value"]
GOOD = ("mine", "plain", "sim00001", 0.01)


@pytest.fixture(autouse=True)
def _no_figures(monkeypatch, request):
    if "report" not in request.node.name:
        monkeypatch.setattr("enrichbench.reports.pages.write_report", lambda *_, **__: None)


def notices(folder):
    return " ".join(json.loads((folder / "manifest.json").read_text())["notices"])


def test_a_runs_own_p_values_get_the_runs_scores(tmp_path):
    board = enrichbench.run(
        SUITE, methods="fisher,control-size", jobs=1, seed=4, out=tmp_path / "a"
    )
    table = pd.read_parquet(tmp_path / "a" / "pvalues").sample(frac=1, random_state=0)
    table.to_csv(tmp_path / "p.tsv.gz", sep="\t", index=False)
    for source in (tmp_path / "p.tsv.gz", tmp_path / "a" / "pvalues"):
        again = enrichbench.evaluate(source, suite=SUITE, seed=4)
        pd.testing.assert_frame_equal(
            *(x.drop(columns=["cpu_seconds", "cpu_seconds_batch"]) for x in (board, again))
        )
    assert board[["power", "auc", "tpr_matched"]].notna().all(axis=None)


def test_the_report_names_what_was_left_out(tmp_path):
    rows = [
        GOOD,
        GOOD,
        ("mine", "plain", "sim00002", None),
        ("mine", "paired", "sim00001", 0.0),
        ("partial", "plain", "sim00001", 0.01),
        ("mine", "elsewhere", "sim00001", 0.5),
        ("mine", "plain", "unknown", 0.5),
        ("lost", "plain", "unknown", 0.5),
    ]
    board = enrichbench.evaluate(pd.DataFrame(rows, columns=COLUMNS), suite=SUITE, out=tmp_path)
    assert dict(zip(board["method"], board["tpr"], strict=True)) == {"mine": 1, "partial": 0.5}
    assert board[["fpr_gene_labels", "g_mean", "power", "cpu_seconds"]].isna().all(axis=None)
    told = notices(tmp_path)
    for words in ("1 of 7 rows for datasets", "2 of 7 rows for gene sets", "suite: lost"):
        assert words in told
    assert "lacks them: counts, paired-counts" in (tmp_path / "report.html").read_text("utf-8")
    assert set(pd.read_parquet(tmp_path / "pvalues")["dataset"]) == {"plain", "paired"}
    checks = pd.read_csv(tmp_path / "tables" / "dataset_checks.tsv", sep="\t")
    assert checks["dataset"].tolist() == ["plain", "paired"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("m\tplain\tb\t1.5", r"the p-value of m on plain, b is '1\.5'"),
        ("m\tplain\tb\t-1e-9", "the p-value"),
        ("m\tplain\tb\t<0.001", "the p-value"),
        ("m\tplain\ta\t0.2", "m on plain, a already has another p-value, in line 2"),
        ("m\tplain\ta\tNA", "m on plain, a already has"),
        ("m\tplain\tb\t0.2\tgene-label", "unknown protocol"),
        ("m\tplain\tb\t0.2\tgene-labels\t1.5", "the replicate"),
        ("m\t\tb\t0.2", "method, dataset and gene_set must not be empty"),
    ],
)
def test_the_first_bad_row_is_named_and_nothing_is_written(tmp_path, line, message):
    header = "\t".join([*COLUMNS, "protocol", "replicate"])
    (tmp_path / "p.tsv").write_text(f"{header}\nm\tplain\ta\t0.1\n{line}\nm\tplain\tc\t7\n")
    with pytest.raises(EnrichbenchError, match=rf"p\.tsv, line 3: {message}"):
        enrichbench.evaluate(tmp_path / "p.tsv", suite=SUITE, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (pd.DataFrame([GOOD], columns=COLUMNS).drop(columns="p_value"), "no column p_value"),
        (pd.DataFrame([], columns=COLUMNS), "no row names a dataset and a gene set"),
        (pd.DataFrame([("m", "x", "y", 0.1)], columns=COLUMNS), "such as plain and sim00001"),
        (pd.DataFrame([("m", "x", "y", 2)], ["r"], COLUMNS), "the table, row r: "),
    ],
)
def test_a_useless_frame_is_refused(table, message):
    with pytest.raises(EnrichbenchError, match=message):
        enrichbench.evaluate(table, suite=SUITE)


def test_a_plugins_evaluators_run_and_a_broken_one_spoils_only_itself(
    tmp_path, monkeypatch, caplog
):
    @evaluator("observed")
    def smallest(evidence):
        return pd.DataFrame({"method": evidence.methods, "p": evidence.observed[:, 0, 0]})

    @evaluator()
    def broken(evidence):
        raise ValueError("a mistake")

    class Plugin:
        @hookimpl
        def register_evaluators(self):
            return [broken, smallest]

    entry = SimpleNamespace(name="extra", dist=None, load=Plugin)
    installed = discovery.entry_points
    monkeypatch.setattr(discovery, "entry_points", lambda group: [*installed(group=group), entry])
    enrichbench.evaluate(pd.DataFrame([GOOD], columns=COLUMNS), suite=SUITE, out=tmp_path)
    assert (tmp_path / "tables" / "smallest.tsv").read_text() == "method\tp\nmine\t0.01\n"
    assert "the evaluator broken failed" in caplog.text


def test_the_list_size_preset_gives_each_method_every_size():
    preset = load_preset("buzzao2024-list-sizes", registry())
    contestants = resolve(preset.methods, registry(), ["net"], preset.settings)
    sizes = pd.crosstab(
        [c.method.name for c in contestants], [[c.settings["list"] for c in contestants]]
    )
    assert (sizes == 1).all(axis=None)


@pytest.mark.shared
@pytest.mark.slow
def test_geistlingers_twelve_methods_are_scored():
    data = SHARED / "data"
    table = data / "published" / "geistlinger2021-kegg.tsv.gz"
    board = enrichbench.evaluate(table, suite=data / "human.yaml")
    assert len(board) == 12
    assert board[["tpr", "rank_score", "specific_gain_low"]].notna().all(axis=None)
    assert board["fpr_gene_labels"].isna().all()
