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
