"""A suite says what it leaves out, and its file is read strictly."""

import shutil

import pytest

from enrichbench import EnrichbenchError
from enrichbench.datasets.suite import load_suite
from support import CASE


def suite_of(tmp_path, datasets, more=""):
    for name in "ab":
        shutil.copytree(CASE / "plain", tmp_path / name, dirs_exist_ok=True)
    (tmp_path / "datasets.tsv").write_text(datasets)
    (tmp_path / "suite.yaml").write_text(f"datasets: datasets.tsv\nsets: {CASE}/sets.gmt\n{more}")
    return load_suite(tmp_path / "suite.yaml")


def test_a_suite_accounts_for_what_it_drops(tmp_path):
    suite = suite_of(tmp_path, "id\torganism\na\tHomo sapiens\nb\tmmu\n", "organism: hsa")
    assert [x.id for x in suite.datasets] == ["a"] and "of mmu left out" in suite.notices[0]

    gene = suite.knowledge.sets.as_dict()["sim00001"][0]
    (tmp_path / "ids.tsv").write_text(f"symbol\tentrez\nABC1\t{gene}\n")
    (tmp_path / "pairs.tsv").write_text("a\tb\tsimilarity\nx\ty\t1\n")
    suite = suite_of(
        tmp_path, "id\tknockout\na\tABC1\nb\tXYZ9\n", "gene_table: ids.tsv\nrelated: pairs.tsv"
    )
    assert "sim00001" in set(suite.truth["gene_set"]) and set(suite.truth["dataset"]) == {"a"}
    assert "XYZ9 of b" in suite.notices[0] and "none of its rows" in suite.notices[1]

    assert suite_of(tmp_path, "id\na\n", "name: 2024-13-45").name == "2024-13-45"
    with pytest.raises(EnrichbenchError, match=r"line 3.*sets is given twice"):
        suite_of(tmp_path, "id\na\n", "sets: other.gmt")


def test_lists_are_matched_through_the_background_that_they_share(tmp_path):
    files = {
        "suite.yaml": "datasets: datasets.tsv\nsets: sets.gmt\nbackground: all.txt\n"
        "gene_table: ids.tsv\nmin_size: 2\n",
        "datasets.tsv": "id\na\nb\n",
        "sets.gmt": "first\t\t11\t12\nsecond\t\t13\t14\n",
        "ids.tsv": "symbol\tentrez\nAA1\t11\nAA2\t11\nBB1\t12\nCC1\t13\nDD1\t14\n",
        "all.txt": "AA1\nAA2\nBB1\nCC1\nDD1\nLOST1\n",
        "a/list.txt": "AA2\ncc1\nLOST1\nOTHER1\n",
        "b/list.txt": "DD1\nBB1\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    suite = load_suite(tmp_path / "suite.yaml")
    assert [sorted(x.genes[x.listed]) for x in suite.statistics] == [["11", "13"], ["12", "14"]]
    assert suite.account[["genes_read", "genes_dropped"]].to_numpy().tolist() == [[6, 2]] * 2
    assert any("OTHER1" in notice for notice in suite.notices)
