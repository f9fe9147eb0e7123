"""Output folders, suites and the cache lose nothing unasked, and mix nothing up."""

import os
import shutil
from pathlib import Path

import pandas as pd
import pytest

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.base.files import cache_folder
from enrichbench.datasets.suite import load_suite
from enrichbench.engine import eviction
from enrichbench.output.folder import Output
from enrichbench.runtimes.owners import machine_mark
from support import CASE


def analyze(out, data=CASE / "plain", **options):
    return enrichbench.analyze(data, CASE / "sets.gmt", out=out, calibrate=0, **options)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    analyze("run-10:30")
    return Path("run-10:30")


def test_hidden_files_and_a_tilde_are_no_obstacle(folder):
    (folder / "figures/.DS_Store").touch()
    analyze(folder)
    enrichbench.report(folder, out="~/copy")
    assert (folder / "figures/.DS_Store").exists() and Path("copy/results.tsv").exists()


def test_no_command_removes_its_input_or_another_s_results(folder):
    before = (folder / "tables/genes.tsv").read_bytes()
    with pytest.raises(EnrichbenchError, match="results of analyze"):
        enrichbench.run(CASE / "suite.yaml", out=folder)
    with pytest.raises(EnrichbenchError, match="is an input"):
        analyze(folder, folder / "tables/genes.tsv", id_column="gene")
    assert (folder / "tables/genes.tsv").read_bytes() == before


def test_report_refuses_what_is_not_as_written_and_its_advice_works(folder):
    path = folder / "context/ranked.parquet"
    pd.read_parquet(path.absolute()).assign(q=0.0).to_parquet(path.absolute())
    with pytest.raises(EnrichbenchError, match="damaged; delete it"):
        enrichbench.report(folder)
    path.unlink()
    analyze(folder)
    assert len(enrichbench.report(folder))


def test_a_move_that_is_cut_short_anywhere_mixes_no_two_runs(tmp_path, monkeypatch):
    names, move = ["a", "manifest.json", "z"], Path.replace

    def write(text):
        with Output(tmp_path, names).staging() as staged:
            for name in names:
                (staged / name).write_text(text)

    for last in names:
        write("old")
        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr(
                Path, "replace", lambda a, b, last=last: 1 / (b.name != last) and move(a, b)
            )
            write("new")
        present = {
            name: (tmp_path / name).read_text() for name in names if (tmp_path / name).exists()
        }
        assert "old" not in present.values() and "manifest.json" not in present


def test_a_damaged_figure_in_the_cache_is_drawn_again(cold_cache, folder):
    whole = (folder / "figures/volcano.svg").read_bytes()
    for path in cache_folder("figures").iterdir():
        path.write_bytes(path.read_bytes().replace(b"<path", b"<oops"))
    analyze("again")
    assert Path("again/figures/volcano.svg").read_bytes() == whole


def test_the_cache_drops_the_longest_unused_but_no_download_and_nothing_in_use(
    cold_cache, monkeypatch
):
    files = [cache_folder("public") / "kept", *(cache_folder("figures") / x for x in "abcd")]
    for age, path in enumerate(files):
        path.write_bytes(bytes(1000))
        os.utime(path, (1.7e9 + age, 1.7e9 + age))
    monkeypatch.setenv(eviction.LIMIT, "3e-6")
    eviction.keep_within_limit()
    assert [path.exists() for path in files] == [True, False, True, True, True]
    (cache_folder("users") / f"not-{machine_mark()}").touch()
    files[2].touch()
    assert enrichbench.cache(prune=0).set_index("part")["megabytes"]["figures"] == 0.001
    assert [path.exists() for path in files] == [True, False, True, False, False]
    enrichbench.cache(remove_downloads=True)
    assert not files[0].exists()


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
