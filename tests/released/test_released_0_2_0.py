"""What users stored with version 0.2.0. `folders-0.2.0.zip` is what it wrote, and may not change.

The archive has a cache in which `yeast48` was fetched as simulated data with two collections, and
a run of that suite with its cards and site. It also has an analysis of two contrasts, and the
manifest and p-values of a run on the starter suite. Reports and figures are left out.
"""

import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench import EnrichbenchError


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch, in_process):
    with zipfile.ZipFile(Path(__file__).with_name("folders-0.2.0.zip")) as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ENRICHBENCH_CACHE", str(tmp_path / "cache"))


def pvalues(folder):
    """Those of the methods that are meant to stay as they were."""
    table = pd.read_parquet(Path(folder, "pvalues").absolute()).query("method != 'modset'")
    keys = ["method", "dataset", "protocol", "replicate", "gene_set", "collection"]
    return table.sort_values([key for key in keys if key in table])["p_value"]


@pytest.mark.parametrize(("name", "main"), [("run", "leaderboard"), ("analyze", "results")])
def test_a_folder_opens_whole(name, main):
    before = pd.read_csv(f"{name}/{main}.tsv", sep="\t", float_precision="round_trip")
    table = enrichbench.report(name)
    page = Path(name, "report.html").read_text(encoding="utf-8")
    assert "could not be made" not in page and "<img" in page and "/study" not in page
    assert set(before) <= set(table) and len(before) == len(table)
    if name == "run":
        before, table = (each.set_index("method").sort_index() for each in (before, table))
        assert list(table.index[table["ours"]]) == ["modset"]
    columns = ["tpr", "fpr_gene_labels"] if name == "run" else ["p_value", "q_value"]
    np.testing.assert_allclose(table[columns], before[columns], rtol=1e-12)


@pytest.mark.parametrize("name", ["run", "starter"])
def test_a_run_repeats_on_a_fetched_suite_and_on_the_package_s_own(name):
    files = list(Path(name).glob("sources/*/[am]*.py"))
    enrichbench.run(f"{name}/manifest.json", trust=files, out="again", report=False)
    np.testing.assert_allclose(pvalues("again"), pvalues(name), rtol=1e-9)


def test_the_cards_give_their_leaderboard_and_verify():
    before = pd.read_csv("site/leaderboard.tsv", sep="\t", index_col="method")
    board = enrichbench.leaderboard("yeast48", cards="cards").set_index("method").loc[before.index]
    np.testing.assert_allclose(board["fpr_gene_labels"], before["fpr_gene_labels"], rtol=1e-12)
    assert board["ours"].equals(before["ours"])
    assert len(enrichbench.verify(next(Path("cards").glob("alone-*.json"))))


def test_a_run_is_published_again_with_the_helper_that_its_card_lacked():
    cards = enrichbench.publish("run").set_index("method")["file"]
    assert len(enrichbench.verify(cards["mine"]))


def test_a_site_is_protected():
    with pytest.raises(EnrichbenchError, match="results of leaderboard"):
        enrichbench.run("yeast48", out="site")


def test_a_fetched_suite_stays_until_it_is_asked_to_go():
    files = [path for path in Path("cache/public").rglob("*") if path.is_file()]
    enrichbench.cache(prune=0)
    assert files and all(path.exists() for path in files)
    enrichbench.cache(remove_downloads=True)
    assert not any(path.exists() for path in files)
