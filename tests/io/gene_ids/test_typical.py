import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.io.gene_ids.species import Naming, symbols_of
from enrichbench.io.gene_ids.typical import FREQUENCIES, typical_background
from enrichbench.model import as_ids

INTERFERON = "HALLMARK_INTERFERON_ALPHA_RESPONSE"


@pytest.fixture(scope="module")
def interferon():
    return list(symbols_of(as_ids(enrichbench.read_sets("hallmark").as_dict()[INTERFERON][:40])))


def test_a_gene_counts_by_how_often_it_is_expressed():
    table = pd.read_csv(FREQUENCIES, sep="\t", dtype={"entrez": str})
    table["counted"] = 100 * table["entrez"].isin(typical_background(["7157"], None, "list"))
    bands = table.groupby(table["percent"] // 20)[["percent", "counted"]].mean()
    np.testing.assert_allclose(bands["counted"], bands["percent"], atol=3)


def test_it_has_the_lists_own_species_spelling_and_genes():
    human = typical_background(["TP53", "STAT1", "ALB", "HIST1H1C", "novel"], None, "list")
    assert {"ACTB", "ALB", "HIST1H1C", "novel"} <= set(human) and "H1-2" not in human
    assert not {"OR2T1", "Actb"} & set(human)
    assert "GAPDH" not in typical_background(["TP53", "GAPDH_ENSG00000111640"], None, "list")
    mouse = typical_background(["Trp53", "Stat1", "H2-K1"], None, "list")
    assert {"Actb", "H2-K1"} <= set(mouse) and 10_000 < len(mouse) < 14_000
    assert (Naming("mouse", "symbol").to_human(mouse) == "").sum() > 100


def test_the_refusal_offers_it_and_its_report_promises_no_error_rate(interferon, tmp_path):
    with pytest.raises(EnrichbenchError, match=r"needs its background.*--background typical"):
        enrichbench.analyze(interferon, "hallmark")
    results = enrichbench.analyze(interferon, "hallmark", background="typical", out=tmp_path)
    assert results.findings["gene_set"].iloc[0] == INTERFERON
    assert results.methods.filter(like="fpr_").isna().all(axis=None)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "promises no error rate" in page and "rate is not controlled" in page
    for promise in ("expected to be false alarms", "expected share of false", "much above 0.05"):
        assert promise not in page


def test_a_file_of_that_name_comes_first(interferon, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "typical").write_text("\n".join([*interferon, "ACTB", "ALB", "TP53"]))
    assert len(enrichbench.analyze(interferon, "hallmark", background="typical").genes) == 43


def test_it_is_only_for_lists_of_human_or_mouse_genes(interferon):
    whole = typical_background(interferon, None, "list")
    ranking = pd.Series(np.random.default_rng(1).normal(size=len(whole)), whole)
    for data, organism, message in [
        ("example", None, "leave out --background typical"),
        (ranking, None, "leave out --background typical"),
        (interferon, "rat", "for human and mouse"),
        (["YAL001C", "YAL002W", "YAL003W"], None, "needs human or mouse"),
    ]:
        with pytest.raises(EnrichbenchError, match=message):
            enrichbench.analyze(data, "hallmark", background="typical", organism=organism)
