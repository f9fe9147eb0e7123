"""What the benchmarks share. Their real data are the pinned suites, fetched on first use."""

import dataclasses
import os
import sys
import time
from pathlib import Path

import pandas as pd

from enrichbench.datasets.named import locate
from enrichbench.datasets.suite import load_collections, read_suite_file
from enrichbench.engine.pool import KEEP_HEAP
from enrichbench.runtimes.launchers.base import ONE_THREAD
from enrichbench.stats.differential import DifferentialExpression

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
# A study of 12,442 genes and 17 arrays in the suite `diseases`, on which single methods are timed.
TIMED_STUDY = "GSE781"


def suite_folder(name):
    return locate("suite", name).parent


def timed_study():
    """That study, and the suite's KEGG sets with their topology and the STRING network."""
    (suite,) = load_collections(*read_suite_file("diseases"), only=[TIMED_STUDY])
    networks = {"string": suite.knowledge.networks["string"]}
    return suite.datasets[0], dataclasses.replace(suite.knowledge, networks=networks)


def gene_statistics(dataset):
    """A dataset's moderated t statistics, by gene."""
    genes = DifferentialExpression(dataset.matrix).genes("moderated", dataset.design.tested)
    return pd.Series(genes.t.ravel(), pd.Index(dataset.genes, name="gene"), name="t")


def as_a_worker():
    """Start this script again under a worker's environment, which is read only at start-up."""
    wanted = ONE_THREAD | KEEP_HEAP
    if any(os.environ.get(name) != value for name, value in wanted.items()):
        os.execve(sys.executable, [sys.executable, *sys.argv], os.environ | wanted)
    sys.path.insert(0, str(ROOT / "tests"))


def cases_of(protocol, count):
    from enrichbench.protocols.base import CaseId

    return [CaseId(protocol, replicate) for replicate in range(count)]


def seconds_per_case(contestant, dataset, knowledge, cases=None, **execution):
    """The method's own CPU time, as the leaderboard counts it."""
    from support import run_cases

    outcomes = run_cases(contestant, dataset, knowledge, cases, **execution).outcomes
    if failed := [each for each in outcomes if each.status != "ok"]:
        raise SystemExit(f"{contestant}: {failed[0].status}: {failed[0].message}\n{failed[0].log}")
    return sum(each.cpu_seconds for each in outcomes) / len(outcomes)


def cpu_seconds(call):
    start = time.process_time()
    call()
    return time.process_time() - start


def print_table(header, rows):
    """Markdown, printed row by row as the measurements come."""
    print(f"\n| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
