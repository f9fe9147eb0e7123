import dataclasses
import errno
import json
import pickle
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pyarrow.parquet as pq
import pytest

import enrichbench
from enrichbench.datasets.suite import load_suite
from enrichbench.engine.handover import Held
from enrichbench.engine.plan import Execution, joined, make_runnable, plan
from enrichbench.engine.store import MemoryStore, _about
from enrichbench.engine.task import Task
from enrichbench.protocols.base import CaseId
from enrichbench.protocols.choosing import SharedCases, make_cases
from enrichbench.protocols.labels import GeneLabels
from enrichbench.registry.contestants import resolve
from enrichbench.registry.declare import record_of
from enrichbench.registry.method_files import methods_in_file
from enrichbench.stats.differential import DifferentialExpression
from helpers import runs
from helpers.runs import METHODS, SUITE, Counter, assert_identical, run
from support import OWN, registry, run_cases

pytestmark = pytest.mark.usefixtures("no_report", "cold_cache")
ODD = Path(runs.__file__).with_name("odd_methods.py")


def test_jobs_and_batch_size_change_no_pvalue(tmp_path, expected_pvalues):
    assert_identical(run(tmp_path / "out", jobs=2, batch_size=3), expected_pvalues)


@pytest.mark.usefixtures("in_process")
def test_other_methods_and_protocols_change_no_pvalue(tmp_path, expected_pvalues):
    alone = run(tmp_path / "out", "fgsea[permutations=100]", protocols="gene-labels", replicates=2)
    assert_identical(alone, alone[runs.KEYS].merge(expected_pvalues))


def test_workers_give_the_pvalues_of_one_process(expected_pvalues):
    suite = dataclasses.replace(load_suite(SUITE), blind=True)
    usual = {each.name: None for each in registry().protocol_records if each.by_default}
    source, cases = next(iter(make_cases(suite, usual, 1, registry())[0].items()))
    label = "gsea[permutations=64]"
    here = run_cases(label, source, suite.knowledge, cases).p
    stored = expected_pvalues.set_index(runs.KEYS).p_value[label][source.dataset.id]
    there = [stored[case.protocol.name][case.replicate] for case in cases]
    np.testing.assert_array_equal(here, there)


@pytest.mark.usefixtures("in_process")
def test_another_seed_gives_other_cases(tmp_path, expected_pvalues):
    other = run(tmp_path / "out", "control-random", seed=2, jobs=1)
    assert (other.p_value != other[runs.KEYS].merge(expected_pvalues).p_value).all()


@pytest.mark.usefixtures("in_process")
def test_a_later_run_computes_only_what_is_new():
    def counted(methods, **options):
        watcher = Counter()
        enrichbench.run(SUITE, methods=methods, protocols="gene-labels", watcher=watcher, **options)
        return watcher.to_do, watcher.stored

    assert counted("fisher,control-size", replicates=2) == (16, 0)
    assert counted("fisher,control-size", replicates=2) == (0, 16)
    assert counted("fisher,control-size", replicates=3) == (8, 16)
    # The list rule is an input of one of them only.
    assert counted("fisher,control-size", replicates=3, list_rule="top:20") == (12, 12)


def test_each_way_of_failing_is_recorded_and_spoils_nothing_else(tmp_path):
    suite = tmp_path / "suite.yaml"
    (tmp_path / "datasets.tsv").write_text(f"id\ttarget\n{SUITE.parent / 'plain'}\tsim00001\n")
    suite.write_text(f"datasets: datasets.tsv\nsets: {SUITE.parent / 'sets.gmt'}\n")
    out = tmp_path / "out"
    board = enrichbench.run(
        suite, methods=[ODD, "control-size"], protocols="observed", out=out, timeout=15, memory=1
    ).set_index("method")
    cases = pd.read_csv(out / "cases.tsv", sep="\t").set_index("method")
    assert cases.status.drop("fails-on-odd-seeds").to_dict() == {
        "raises": "failed",
        "segfaults": "failed",
        "hangs": "timeout",
        "hoards": "out of memory",
        "exceeds-one": "failed",
        "declines": "skipped",
        "control-size": "ok",
    }
    log = (out / cases.log["raises"]).read_text()
    assert "about to fail" in log and "a bug in the method" in log
    assert "1.5" in cases.message["exceeds-one"] and "full moon" in cases.message["declines"]
    assert board.coverage["raises"] == 0 and board.coverage["control-size"] == 1


@pytest.mark.usefixtures("in_process")
def test_a_failing_case_keeps_its_neighbours_and_is_tried_again():
    flaky = [each for each in methods_in_file(ODD) if each.name == "fails-on-odd-seeds"]
    board = enrichbench.run(SUITE, methods=flaky, protocols="sample-labels")
    assert 0 < board.failed[0] < board.cases[0]
    watcher = Counter()
    enrichbench.run(SUITE, methods=flaky, protocols="sample-labels", watcher=watcher)
    assert watcher.to_do == board.failed[0]


@pytest.mark.usefixtures("in_process")
def test_a_method_without_its_input_is_skipped_with_the_remedy(tmp_path):
    suite = tmp_path / "suite.yaml"
    suite.write_text(f"datasets: {SUITE.parent}/datasets.tsv\nsets: {SUITE.parent}/sets.gmt\n")
    enrichbench.run(suite, methods="spia,neat", protocols="observed", out=tmp_path / "out")
    cases = pd.read_csv(tmp_path / "out" / "cases.tsv", sep="\t").groupby("method").first()
    assert set(cases.status) == {"skipped"}
    assert "--topology" in cases.message["spia"] and "--network" in cases.message["neat"]


@pytest.mark.usefixtures("in_process")
def test_a_preset_leaves_out_a_protocol_that_the_suite_cannot_support(tmp_path, caplog):
    suite = tmp_path / "suite.yaml"
    (tmp_path / "datasets.tsv").write_text(f"id\ttarget\n{SUITE.parent / 'plain'}\tsim00001\n")
    suite.write_text(f"datasets: datasets.tsv\nsets: {SUITE.parent / 'sets.gmt'}\n")
    options = {"preset": "nguyen2019", "methods": "fisher"}
    assert enrichbench.run(suite, **options).cases.tolist() == [1]
    assert "left out: control-pool needs 30 control samples" in caplog.text
    with pytest.raises(enrichbench.EnrichbenchError, match="control-pool needs 30"):
        enrichbench.run(suite, protocols="observed,control-pool", **options)


@pytest.mark.usefixtures("in_process")
def test_a_bare_list_of_datasets_is_benchmarked_on_planted_truth(tmp_path):
    shutil.copytree(SUITE.parent / "plain", tmp_path / "my study, v2")
    (tmp_path / "datasets.tsv").write_bytes(b"ID\r\nmy study, v2\r\n")
    suite = tmp_path / "suite.yaml"
    suite.write_text(f"datasets: datasets.tsv\nsets: {SUITE.parent / 'sets.gmt'}\n")
    board = enrichbench.run(suite, methods="fisher")
    assert board.tpr.isna().all() and board.power[0] > 0.2 and board.auc[0] > 0.6


def cases_in(*files):
    return sum(len(_about(pq.read_schema(path))["cases"]) for path in files)


@pytest.mark.usefixtures("in_process")
def test_damaged_store_files_are_computed_again(tmp_path, cold_cache):
    first = run(tmp_path / "out", "fisher", jobs=1)
    cut, flipped, *_ = sorted(cold_cache.glob("results/**/*.parquet"))
    lost = cases_in(cut, flipped)
    cut.write_bytes(cut.read_bytes()[:100])
    content = bytearray(flipped.read_bytes())
    content[200] ^= 1
    flipped.write_bytes(content)
    watcher = Counter()
    assert_identical(run(tmp_path / "out", "fisher", jobs=1, watcher=watcher), first)
    assert watcher.to_do == lost and watcher.stored > 0


def test_a_full_disk_loses_no_result(tmp_path, cold_cache, monkeypatch, caplog, in_process):
    write, written = Path.write_bytes, []

    def filling(path, content):
        if path.is_relative_to(cold_cache / "results"):
            written.append(path)
            if len(written) > 2:
                write(path, content[:50])
                raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", filling)
        first = run(tmp_path / "out", "fisher")
    assert caplog.text.count("The cache cannot be written (No space left on device)") == 1
    kept = [path for path in cold_cache.glob("results/**/*") if path.is_file()]
    watcher = Counter()
    assert_identical(run(tmp_path / "out", "fisher", watcher=watcher), first)
    assert len(kept) == 2 and watcher.stored == cases_in(*kept) and watcher.to_do > 0


def test_a_method_that_declines_a_batch_is_called_once(monkeypatch):
    calls = []

    @enrichbench.method()
    def declining(sets):
        calls.append(sets.n_cases)
        raise enrichbench.Skip("not today")

    monkeypatch.setitem(registry().methods, "declining", record_of(declining))
    cases = [CaseId(GeneLabels(), replicate) for replicate in range(5)]
    table = run_cases("declining", OWN.dataset(), OWN.knowledge, cases)
    assert calls == [5] and [each.message for each in table.outcomes] == ["not today"] * 5


def start(batch_size):
    """A run in a process of its own, as a script without a `__main__` guard."""
    script = (
        "import sys, enrichbench\n"
        f"enrichbench.run(sys.argv[1], methods=sys.argv[2], batch_size={batch_size}, jobs=2,"
        " report=False)\n"
    )
    return subprocess.Popen([sys.executable, "-c", script, SUITE, METHODS])


def stored_files(cache):
    return len(list(cache.glob("results/**/*.parquet")))


def test_two_runs_can_share_a_cache(tmp_path, expected_pvalues):
    assert [process.wait() for process in (start(16), start(16))] == [0, 0]
    watcher = Counter()
    assert_identical(run(tmp_path / "out", watcher=watcher), expected_pvalues)
    assert watcher.to_do == 0


@pytest.mark.parametrize("kills", [2, pytest.param(10, marks=pytest.mark.slow)])
def test_a_run_killed_at_random_moments_resumes(tmp_path, cold_cache, expected_pvalues, kills):
    rng, workers = random.Random(1), []
    for _ in range(kills):
        goal, process = stored_files(cold_cache) + rng.randint(1, 8), start(1)
        while stored_files(cold_cache) < goal and process.poll() is None:
            time.sleep(0.005)
        time.sleep(rng.random() * 0.02)
        workers += psutil.Process(process.pid).children(recursive=True)
        assert process.poll() is None
        process.kill()
        assert process.wait() != 0
    watcher = Counter()
    kept = stored_files(cold_cache)
    assert_identical(run(tmp_path / "out", watcher=watcher), expected_pvalues)
    assert watcher.stored == kept > 0 and watcher.to_do > 0
    _, alive = psutil.wait_procs(workers, timeout=20)
    assert not [each for each in alive if each.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.usefixtures("in_process")
def test_a_run_repeats_from_its_manifest(tmp_path, monkeypatch):
    options = {"seed": 7, "replicates": 2, "list_rule": "top:30", "protocols": "gene-labels"}
    first = run(tmp_path / "a", "ease,neat", **options)
    monkeypatch.setenv("ENRICHBENCH_CACHE", str(tmp_path / "other"))
    manifest = tmp_path / "a" / "manifest.json"
    enrichbench.run(manifest, out=tmp_path / "b")
    assert_identical(runs.pvalues(tmp_path / "b"), first)

    edited = json.loads(manifest.read_text())
    edited["inputs"]["sets"]["sha256"] = "0"
    manifest.write_text(json.dumps(edited))
    with pytest.raises(enrichbench.EnrichbenchError, match="not those of its manifest: sets"):
        enrichbench.run(manifest)


def test_the_contestants_of_a_task_share_its_cases_and_gene_statistics(monkeypatch):
    suite, fitted, fit = load_suite(SUITE), [], DifferentialExpression._test
    monkeypatch.setattr(DifferentialExpression, "_test", lambda *x: fitted.append(1) or fit(*x))
    cases = make_cases(suite, {"gene-labels": 3, "spike-in": 2}, 1, registry())[0]
    runnables = make_runnable(resolve("fisher,ease,ks", registry()), suite.knowledge, None, print)
    runnables, store = list(runnables.values()), MemoryStore()
    tasks = [x for each in cases.items() for x in plan(runnables, *each, store, Execution())]
    assert [len(task.runnables) for task in tasks] == [3] * len(suite.datasets)
    assert all(np.isfinite(tasks[0].run(each).p).any() for each in tasks[0].runnables)
    assert len(fitted) == 1 + 2


def test_collections_share_the_tasks_of_null_cases_but_not_of_planted_ones():
    suite, shared, tasks = dataclasses.replace(load_suite(SUITE), blind=True), SharedCases(), []
    sets = suite.knowledge.sets
    for parity in (0, 1):
        known = suite.knowledge.for_sets(sets.select(np.arange(len(sets)) % 2 == parity))
        collection = dataclasses.replace(suite, knowledge=known)
        cases = make_cases(collection, {"decoys": 3, "spike-in": 2}, 1, registry(), shared).cases
        runnables = [*make_runnable(resolve("fisher", registry()), known, None, print).values()]
        tasks += [
            x for each in cases.items() for x in plan(runnables, *each, MemoryStore(), Execution())
        ]
    found = {(x.cases[0].protocol.name, len(x.runnables)) for x in joined(tasks)}
    assert found == {("decoys", 2), ("spike-in", 1)}
    assert sum(len(x.runnables) for x in joined(tasks)) == len(tasks)


def test_a_worker_is_sent_a_dataset_and_a_protocol_once_for_consecutive_tasks():
    cases = make_cases(load_suite(SUITE), {"gene-labels": 2}, 1, registry()).cases
    limits, driver, worker, were_sent = Execution().limits, Held(), Held(), []
    for source, own in list(cases.items())[:2]:
        for case in own:
            sent = pickle.loads(pickle.dumps(driver.pack(Task([], source, [case], limits))))
            task = worker.unpack(sent)
            assert (task.source.digest, task.cases[0].key) == (source.digest, case.key)
            were_sent.append((sent.new_source is not None, len(sent.new_protocols)))
    assert were_sent == [(True, 1), (False, 0)] * 2


@pytest.mark.usefixtures("in_process")
def test_a_contestant_cannot_spoil_the_next_one_s_inputs(tmp_path, expected_pvalues):
    @enrichbench.method()
    def vandal(de, genes, design, permutations, sets):
        for array in (de, genes.t, genes.p, design.groups, design.blocks, permutations.labels):
            array[...] = 0
        sets.of(0).members.data[:] = 0
        return np.ones(sets.shape)

    found = run(tmp_path / "out", [vandal, *METHODS.split(",")], jobs=1, permutations=64)
    assert_identical(found.query("method != 'vandal'").reset_index(drop=True), expected_pvalues)
