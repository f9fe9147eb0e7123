"""The cache stays within its limit, and removes only what it can prove that it wrote."""

import os

import pytest

import enrichbench
from enrichbench.base.digests import digest
from enrichbench.base.files import cache_folder
from enrichbench.datasets.public import store
from enrichbench.engine import eviction
from enrichbench.registry import prepared
from enrichbench.runtimes.launchers import sif
from enrichbench.runtimes.launchers.folders import kept_folder, orphan_folders, owned_folder
from support import CASE

LONG_AGO = 1.7e9
HEX = "0123456789abcdef" * 4


def put(path, content=b"mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    for each in (path, path.parent):
        os.utime(each, (LONG_AGO, LONG_AGO))
    return path


def result(number):
    content, key = bytes([number]) * 1000, digest(number)
    file = put(
        cache_folder(f"results/v1/{key[:2]}/{key[2:]}") / f"{digest(content)}.parquet", content
    )
    os.utime(file.parent, (LONG_AGO + number, LONG_AGO + number))
    return file


def download(*parts):
    store.record(put(store.stored(*parts), b"fetched"), store.Origin("address", "1", ""))
    return store.stored(*parts)


def test_the_longest_unused_go_but_no_download_and_nothing_in_use(cold_cache, monkeypatch):
    files = [download("hsa", "sets.gmt"), *map(result, range(4))]
    monkeypatch.setenv(eviction.LIMIT_VARIABLE, "3e-6")
    eviction.keep_within_limit()
    assert [path.exists() for path in files] == [True, False, True, True, True]
    another_machine = cache_folder("users") / f"{HEX[:12]}-1-1"
    another_machine.touch()
    files[2].parent.touch()
    assert enrichbench.cache(prune=0).set_index("part")["megabytes"]["results"] == 0.001
    assert [path.exists() for path in files] == [True, False, True, False, False]


def test_a_user_s_files_stay_whatever_they_are_called(cold_cache):
    @prepared
    def work(number):
        return number

    work(1)
    with kept_folder(digest("kept")) as folder:
        ours = [put(folder / "work"), result(0), *cache_folder("prepared").glob("*.pickle")]
    image = sif.remember("tag", sif.from_file(put(cold_cache.parent / "own.sif"), copy=True), None)
    ours += [sif.sif_path(image), download("suites", "causes", "sets.gmt")]
    ours += [put(store.stored("suites", "causes", "suite.yaml"))]
    names = [
        *("results/2024/liver/reads.bam", "figures/figure1.pdf", "users/notes.txt"),
        *("prepared/model.pickle", "kept/thesis.docx", "jobs/queue.txt", "sif/tool.sif"),
        *("public/index.html", "public/by-hand/counts.tsv.gz", "public/suites/causes/notes.txt"),
        *(f"results/v1/ab/{HEX[:30]}/{HEX[:32]}.parquet", f"prepared/{HEX[:32]}.pickle"),
        *(f"kept/{HEX[:32]}/data", f"sif/{HEX}.sif", "sif/settings.json"),
    ]
    theirs = [put(cold_cache / name) for name in names]
    theirs += [put(ours[1].with_name("notes.txt")), put(download("hsa", "edited.gmt"))]
    enrichbench.cache(prune=0, remove_downloads=True)
    assert [path for path in ours if path.exists()] == [] == orphan_folders()
    assert [path for path in theirs if not path.exists()] == []


@pytest.fixture
def no_cache(tmp_path, monkeypatch):
    """No folder can be made below a file, whoever runs the test."""
    monkeypatch.setenv("ENRICHBENCH_CACHE", str(put(tmp_path / "file") / "cache"))


def test_an_analysis_is_written_without_a_cache(no_cache, tmp_path):
    enrichbench.analyze(CASE / "plain", CASE / "sets.gmt", out=tmp_path / "out", report=False)
    assert (tmp_path / "out/results.tsv").stat().st_size


def test_prepared_work_and_jobs_do_without_a_cache(no_cache):
    assert prepared(lambda number: number + 1)(1) == 2
    with owned_folder() as job, kept_folder("key") as kept:
        assert put(job / "a").exists() and put(kept / "a").exists()
    assert not job.exists() and not kept.exists()
