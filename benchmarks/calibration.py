"""Is calibration valid, and does it keep its power?

    python benchmarks/calibration.py [power] [validity] [--methods A,B]

Validity is measured twice. `fresh` copies are drawn apart from the calibration's labellings, and
all judged against that one pool, so their rates carry its sampling error. `in turn` judges each
labelling of the pool against the others: no sampling error, and it shows what ties cost.
"""

import argparse
import dataclasses
import itertools
import sys
import time

import numpy as np
import pandas as pd
from common import SHARED, as_a_worker, cases_of, print_table

from enrichbench.engine.plan import Execution, line_up
from enrichbench.engine.task import Task
from enrichbench.io.kgml import read_topology
from enrichbench.io.networks import read_network
from enrichbench.io.sets import read_sets
from enrichbench.model import Knowledge
from enrichbench.protocols.base import CaseId, Source
from enrichbench.protocols.calibration import Relabelled
from enrichbench.protocols.labels import Observed, SampleLabels
from enrichbench.registry.contestants import resolve
from enrichbench.registry.discovery import discover
from enrichbench.registry.presets import load_preset
from enrichbench.stats.calibration import Calibration, calibrate, sampling_floor
from enrichbench.stats.resampling import same_split

DATA = SHARED / "data"
KEGG, GO = DATA / "genesets/kegg-hsa.gmt", DATA / "genesets/go-bp-hsa.gmt"
DATASETS = [
    *("GSE1297", "GSE30550", "TCGA_BRCA", "GSE3585", "GSE781"),
    *("GSE6344", "GSE55235", "GSE6956C", "GSE16873", "TCGA_BLCA"),
]
COPIES, POOL = 40, 199
PLANTED_SIZE, PLANTED_SHIFT = 50, 2.0


def load(name):
    from support import read_dataset

    return read_dataset(DATA / "expression" / name)


def judge(runnable, dataset):
    """One method's rates on one dataset, or None if it declines."""
    source, pool, fresh = Source(dataset, 1), Relabelled(POOL), SampleLabels()
    labellings = pool.labellings(source)
    cases = cases_of(pool, len(labellings)) + cases_of(fresh, COPIES)
    table = Task([runnable], source, cases, Execution().limits).run(runnable)
    if failed := [each for each in table.outcomes if not each.status.final]:
        raise SystemExit(f"{runnable.contestant.label}: {failed[0].message}\n{failed[0].log}")
    p, statistic, floor = table.p, table.statistic, sampling_floor(runnable.contestant.settings)
    if np.isnan(p).all():
        return None
    least, n = 1 / dataset.design.n_splits, len(labellings)
    copies, any_q = [], []
    for copy in range(COPIES):
        design = fresh.case(source, copy).design
        calibration = calibrate(table.outcomes[n + copy], table.outcomes, labellings, design, floor)
        copies.append(calibration.p[0])
        any_q.append(np.any(calibration.q(0) < 0.05))
    turns = Calibration(p[:n], statistic[:n], floor)
    by_size = np.argsort(np.diff(runnable.knowledge.sets.over(dataset.genes).indptr))
    small, _, large = np.array_split(by_size, 3)
    return {
        "raw": below(p),
        "fresh": below(np.array(copies)),
        "fresh, any q": np.mean(any_q),
        "in turn": below(np.maximum(turns.p, least)),
        "in turn, any q": np.mean([np.any(turns.q(row) < 0.05) for row in range(n)]),
        "p < 0.001, small sets": below(turns.p[:, small], 0.001),
        "p < 0.001, large sets": below(turns.p[:, large], 0.001),
    }


def below(p, alpha=0.05):
    return np.mean(p[~np.isnan(p)] < alpha)


def entries(methods, knowledge):
    """The methods, or else the default ones, under the settings of a calibration run."""
    registry = discover()
    preset = load_preset("analyze", registry)
    names = methods or preset.methods
    contestants = resolve(names, registry, list(knowledge.networks), preset.settings)
    return line_up(contestants, knowledge, None, print)


def report_rates(methods, studies):
    """Mean rates over the studies, in percent."""
    rates = {}
    for dataset, knowledge in studies:
        for label, runnable in entries(methods, knowledge).items():
            start = time.process_time()
            if found := judge(runnable, dataset):
                rates.setdefault(label, []).append(found)
            print(dataset.id, label, f"{time.process_time() - start:.1f} s", file=sys.stderr)
    rows = []
    for label, found in rates.items():
        table = 100 * pd.DataFrame(found)
        spread = f"{table['in turn'].min():.1f} to {table['in turn'].max():.1f}"
        means = [f"{value:.2f}" for value in table.mean()]
        rows.append([label, len(table), *means, f"{table['fresh'].sem():.2f}", spread])
    print_table(["method", "datasets", *table, "s.e. of fresh", "in turn, range"], rows)


def validity(methods):
    topology = read_topology(DATA / "topology/kgml-hsa.tar.gz")
    networks = {"string": read_network(DATA / "networks/string-hsa.tsv.gz")}
    knowledge = Knowledge(read_sets(KEGG), topology, networks)
    native = [m for m in discover().methods.values() if m.is_native and not m.is_control]
    report_rates(methods or native, ((load(name), knowledge) for name in DATASETS))


def power(methods):
    """12 against 12 real arrays under shuffled labels, with one GO set shifted."""
    data, sets, rng = load("GSE19420"), read_sets(GO), np.random.default_rng(1)
    members, labels = sets.over(data.genes), rng.permutation(data.design.groups)
    chosen = rng.choice(np.flatnonzero(np.diff(members.indptr) == PLANTED_SIZE))
    rows, values = members[[chosen]].indices, data.values.copy()
    values[rows] += PLANTED_SHIFT * np.outer(values[rows].std(axis=1, ddof=1), labels)
    source, pool = (
        Source(dataclasses.replace(data, values=values, design=data.design.relabelled(labels)), 1),
        Relabelled(POOL),
    )
    others = np.flatnonzero(~same_split(pool.labellings(source), source.matrix.design))
    cases = [CaseId(Observed(), 0), *(CaseId(pool, int(index)) for index in others)]

    def row(label, runnable):
        table = Task([runnable], source, cases, Execution().limits).run(runnable)
        found = Calibration(table.p, table.statistic, sampling_floor(runnable.contestant.settings))
        figures = found.exact[0], found.p[0], np.maximum(found.q(0), found.p[0])
        return label, np.isfinite(found.p[0]).sum(), *(f"{each[chosen]:.2g}" for each in figures)

    header = "method", "sets", "p_permutation", "p_calibrated", "q_calibrated"
    print_table(header, itertools.starmap(row, entries(methods, Knowledge(sets)).items()))


if __name__ == "__main__":
    as_a_worker()
    parts = {"power": power, "validity": validity}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--methods")
    arguments = parser.parse_args()
    for part in arguments.parts:
        began = time.process_time()
        parts[part](arguments.methods)
        print(f"\n{part}: {time.process_time() - began:.0f} CPU s in this process", flush=True)
