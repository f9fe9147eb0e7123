"""Collections by name, from files and as objects."""

import pandas as pd
import pytest

import enrichbench
from enrichbench.datasets.named import EXAMPLE, locate
from enrichbench.io import bundle, sets
from enrichbench.io.gene_ids.species import Naming
from enrichbench.output.manifest import read_manifest

GENES = [f"G{i:02d}" for i in range(40)]
RANKING = pd.Series([(-1) ** i * (i + 1.5) for i in range(40)], GENES, name="t")


def analyze(data, given, **options):
    return enrichbench.analyze(data, given, calibrate=0, report=False, **options)


def test_sets_that_were_read_are_what_their_name_is_even_for_mouse(tmp_path):
    hallmark = enrichbench.read_sets("hallmark")
    symbols = Naming("human", "entrez").translate(hallmark.genes, Naming("mouse", "symbol"))
    symbols = symbols[symbols != ""]
    ranking = pd.Series(range(len(symbols)), symbols, name="t") - 2000.5
    by_name, by_object = analyze(ranking, "hallmark"), analyze(ranking, hallmark, out=tmp_path)
    pd.testing.assert_frame_equal(by_name, by_object)
    assert by_object["p_value"].notna().all()
    assert read_manifest(tmp_path).inputs["sets"].origin["release"] == "7.5.1"


def test_a_file_of_sets_is_opened_once(tmp_path, monkeypatch):
    opened, open_file = [], sets.open_file

    def record(path, *args, **options):
        opened.append(path)
        return open_file(path, *args, **options)

    monkeypatch.setattr(sets, "open_file", record)
    (path := tmp_path / "sets.csv").write_text(
        "set,gene\n" + "".join(f"a,{x}\n" for x in GENES[:9])
    )
    # With two columns of text, the sets are needed to find the ids.
    table = RANKING.rename_axis("id").reset_index().assign(name=[x.lower() + "x" for x in GENES])
    assert analyze(table, path)["size"].item() == 9 and opened == [path]


def test_sets_a_network_and_a_gene_table_may_all_be_frames():
    probes = [f"probe{i}" for i in range(40)]
    results = analyze(
        RANKING.set_axis(probes),
        pd.DataFrame({"group": "# 1 cluster", "member": GENES[:9], "other": ["a", "b", "c"] * 3}),
        set_columns={"set": "group"},
        gene_table=pd.DataFrame({"probe": probes, "gene": GENES}),
        network=pd.DataFrame({"from": GENES[:-1], "to": GENES[1:]}),
    )
    assert results[["gene_set", "size"]].to_numpy().tolist() == [["# 1 cluster", 9]]


def test_columns_for_sets_that_have_none_are_refused():
    with pytest.raises(enrichbench.EnrichbenchError, match="none of the sets is one"):
        enrichbench.read_sets("hallmark", columns={"set": "term"})


@pytest.mark.parametrize("content", [[], [".enrichbench.json", "results.tsv"]])
def test_a_folder_of_results_does_not_hide_a_name(tmp_path, content):
    for name in ("example", "hallmark"):
        (tmp_path / name).mkdir()
        for file in content:
            (tmp_path / name / file).touch()
    assert locate("data", "example", folder=tmp_path) == EXAMPLE
    assert locate("sets", "hallmark", folder=tmp_path) == bundle.SETS["hallmark"]


def test_a_folder_of_the_users_own_sets_does(tmp_path):
    (tmp_path / "hallmark").mkdir()
    (tmp_path / "hallmark" / "mine.grp").touch()
    assert locate("sets", "hallmark", folder=tmp_path) == tmp_path / "hallmark"
