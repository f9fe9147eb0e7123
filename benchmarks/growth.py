"""Time and memory of every method, and how they grow with each size of the job."""

import dataclasses
import multiprocessing
import resource
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from common import cases_of, print_table, seconds_per_case, timed_study

from enrichbench.io.sets import read_sets
from enrichbench.protocols.labels import GeneLabels
from support import dataset_of, registry

SHORT_SECONDS = 5


def _measured(contestant, data, knowledge, cases):
    seconds = seconds_per_case(contestant, data, knowledge, cases) * len(cases or [None])
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure(contestant, data, knowledge, cases=None):
    """CPU seconds and peak GB, in a process of its own. Short times are noisy: best of three."""
    found = []
    while not found or (len(found) < 3 and min(found)[0] < SHORT_SECONDS):
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
            found.append(pool.submit(_measured, contestant, data, knowledge, cases).result())
    return min(found)


def _jobs(data, kegg, go):
    """Each factor's usual job and its tenfold one: permutations, dataset, knowledge and cases."""
    collections = go.select(np.arange(len(go)) % 10 == 0), go

    def wide(samples):
        values = np.random.default_rng(0).normal(8, 1, (len(data.genes), samples))
        return dataset_of(values, np.arange(samples) % 2 == 0, genes=data.genes)

    return {
        "sets": [(2000, data, dataclasses.replace(kegg, sets=each), None) for each in collections],
        "samples": [(2000, wide(n), kegg, None) for n in (100, 1000)],
        "replicates": [(200, data, kegg, cases_of(GeneLabels(), n)) for n in (30, 300)],
        "permutations": [(n, wide(20), kegg, None) for n in (2000, 20_000)],
    }


def _row(method, data, kegg, jobs):
    draws = next((name for name in ("permutations", "draws") if name in method.settings), None)
    # Splitting depends on the strength of the signal, which differs between these datasets.
    plain = ",multilevel=false" if "multilevel" in method.settings else ""
    # Kernels are loaded before the fork, so that no child pays for them.
    alone = seconds_per_case(method.name, data, kegg)
    cells, peaks = [], []
    for factor, sizes in jobs.items():
        # GO has no topology.
        if {"sets": "topology" in method.needs, "permutations": not draws}.get(factor):
            cells.append("")
            continue
        (usual, _), (large, peak) = (
            measure(f"{method.name}[{draws}={n}{plain}]" if draws else method.name, *job)
            for n, *job in sizes
        )
        cells.append(f"{large / usual:.1f}x")
        peaks.append(peak)
    return f"`{method.name}`", f"{alone:.3f}", *cells, f"{max(peaks):.2f}"


def tenfold(files):
    data, kegg = timed_study()
    jobs = _jobs(data, kegg, read_sets(files.go))
    methods = sorted(registry().methods.items())
    rows = (_row(m, data, kegg, jobs) for _, m in methods if m.is_native and not m.is_control)
    print_table(["method", "one case, s", *jobs, "peak GB"], rows)
