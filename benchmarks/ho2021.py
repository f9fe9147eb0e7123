"""Ho et al. 2021 repeated: python benchmarks/ho2021.py [--jobs N] [--replicates N] [PART ...]

Prints Markdown. The parts are power, divergence, calibration and data; by default all run.
"""

import argparse
import os
import tempfile
import threading
import time
from contextlib import contextmanager, suppress

import numpy as np
import pandas as pd
import psutil
from common import SHARED, as_a_worker, cpu_seconds, print_table
from scipy import spatial, stats

import enrichbench
from enrichbench.datasets.mixtures import draw, load_settings
from enrichbench.evaluators.simulation import divergences
from enrichbench.workflows.normality.pvalues import TESTS, assess, simulate_null
from enrichbench.workflows.normality.rates import agreement

DELTAS = (0, 0.1, 0.3, 0.5, 0.7, 0.9)
T_SETTINGS = ("B", "D", "F", "H")
TABLE_3 = {
    "A": 3.38,
    "B": 18.19,
    "C": 14.3,
    "D": 23.13,
    "E": 1.22,
    "F": 15.24,
    "G": 0.97,
    "H": 15.17,
}
SHRUNK = "hotelling-shrinkage"
REFERENCE_NAMES = {
    "roast-upordown": "roast",
    "gseattperm-two-sided": "gseattperm",
    "n-statistic": "nstat",
}


@contextmanager
def measured():
    """Wall and CPU seconds, and peak resident memory, of this process and its workers together."""
    cost, workers, done = {"memory": 0}, {}, threading.Event()

    def watch():
        while not done.wait(1):
            resident = psutil.Process().memory_info().rss
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    workers[child.pid] = sum(child.cpu_times()[:2])
                    resident += child.memory_info().rss
            cost["memory"] = max(cost["memory"], resident)

    thread = threading.Thread(target=watch, daemon=True)
    wall, cpu = time.monotonic(), time.process_time()
    thread.start()
    yield cost
    done.set()
    thread.join()
    cost |= {"wall": time.monotonic() - wall, "driver": time.process_time() - cpu}
    cost["workers"] = sum(workers.values())


def show(table, digits=2):
    text = table.map(lambda x: "-" if x != x else f"{x:.{digits}f}" if isinstance(x, float) else x)
    text = text.reset_index()
    print_table([str(name) for name in text], text.to_numpy())


def study(*settings, **options):
    table = enrichbench.simulate(settings or None, preset="ho2021", **options)
    names = table["method"].str.partition("[")[0]
    return table.assign(method=names.mask(table["method"].str.contains("shrinkage"), SHRUNK))


def power(options):
    with tempfile.TemporaryDirectory() as out, measured() as cost:
        whole = study(replicates=options.replicates, jobs=options.jobs, out=out)
    print(
        f"\n{48 * options.replicates:,} datasets, {whole['method'].nunique()} contestants, "
        f"{options.jobs} workers: {cost['wall']:.0f} s, of CPU {cost['workers']:.0f} s in workers "
        f"and {cost['driver']:.0f} s in the driver; peak memory {cost['memory'] / 1e9:.2f} GB; "
        f"{(whole['replicates'] - whole['tested']).sum()} p-values missing."
    )
    show(whole.groupby("method", sort=False)[["cpu_seconds"]].mean(), 4)
    # The claims are close calls, so a shortened study can give them more replicates.
    count = max(options.replicates, options.claim_replicates)
    close = study("A", *T_SETTINGS, deltas=[0.3], replicates=count, jobs=options.jobs)
    against_reference(pd.concat([close, whole]).drop_duplicates(["setting", "delta", "method"]))
    print("\nFalse positives (delta 0):")
    null = whole[whole["delta"] == 0]
    rates = by_setting(null)
    show(rates.assign(all=rates.mean(axis=1)), 3)
    print(f"\nPower at delta 0.3, {count:,} replicates:")
    claims(by_setting(close), whole)


def by_setting(table):
    wide = table.pivot(index="method", columns="setting", values="power")
    return wide.loc[table["method"].unique()]


def against_reference(whole):
    theirs = pd.read_csv(SHARED / "reference/simulation/power.tsv", sep="\t")
    theirs["method"] = theirs["test"].replace(REFERENCE_NAMES)
    both = whole.merge(theirs, on=["setting", "delta", "method"], suffixes=("", "_r"))
    both["p"] = [
        stats.fisher_exact([[a, n - a], [b, m - b]]).pvalue
        for a, n, b, m in both[["rejections", "replicates", "rejections_r", "replicates_r"]].values
    ]
    low = both[both["p"] < 0.05]
    print(
        f"\nAgainst the originals' power: {len(low)} of {len(both)} rates differ at p < 0.05 "
        f"(Fisher's exact test), and {(both['p'] < 0.05 / len(both)).sum()} after Bonferroni's "
        "correction. The furthest:"
    )
    columns = ["delta", "method", "power", "power_r", "p"]
    show(both.nsmallest(4, "p").set_index("setting")[columns], 3)


def claims(at_03, whole):
    show(at_03, 3)
    eight = at_03.drop(SHRUNK)
    above, best = eight.index[eight["A"] > 0.8], eight.idxmax()
    mean = whole[whole["delta"] > 0].groupby(["method", "setting"])["power"].mean().unstack()
    print("\nMean power over the five positive deltas:")
    show(mean.loc[at_03.index])
    mean = mean.drop(SHRUNK)
    leaders = mean.mean(axis=1).nlargest(4).index
    pairs = list(zip("ACEG", T_SETTINGS, strict=True))
    gains = [f"{m} in {t}" for n, t in pairs for m in mean.index[mean[t] >= mean[n]]]

    def top(s):
        return f"{s}: {best[s]} {eight[s].max():.3f}"

    rows = [
        ("five of eight above 0.8 in A", len(above) == 5, ", ".join(above)),
        ("all below 0.6 in D", eight["D"].max() < 0.6, top("D")),
        ("all below 0.4 in H", eight["H"].max() < 0.4, top("H")),
        *((f"nstat best in {s}", best[s] == "nstat", top(s)) for s in T_SETTINGS),
        (
            "nstat best under t, over all deltas",
            (mean[list(T_SETTINGS)].idxmax() == "nstat").all(),
            ", ".join(f"{s}: {mean[s].idxmax()}" for s in T_SETTINGS),
        ),
        ("less power under t than under normal", not gains, ", ".join(gains) or "no exception"),
        (
            "globaltest, roast, gseattperm and nstat lead",
            set(leaders) == {"globaltest", "roast", "gseattperm", "nstat"},
            ", ".join(leaders),
        ),
    ]
    print_table(["claim", "holds", "found"], [(c, "yes" if h else "no", f) for c, h, f in rows])


def neighbour_divergence(x, y, k):
    """The k-nearest-neighbour estimate of KL(x || y) of Wang, Kulkarni and Verdú."""
    within = np.sort(spatial.distance.cdist(x, x))[:, k]
    between = np.sort(spatial.distance.cdist(x, y))[:, k - 1]
    return x.shape[1] * np.log(between / within).mean() + np.log(len(y) / (len(x) - 1))


def divergence(options):
    settings, rng = load_settings(), np.random.default_rng(1)
    exact = divergences(settings, DELTAS).pivot(index="setting", columns="delta", values="kl")

    def estimate(setting, delta):
        pairs = [
            (draw(m, rng, 50, delta), rng.normal(size=(50, 30)))
            for m in (setting.control, setting.case)
        ]
        return sum(neighbour_divergence(x, y, 5) + neighbour_divergence(y, x, 5) for x, y in pairs)

    table = exact[[0, 0.3, 0.5, 0.9]].add_prefix("delta ")
    table.insert(0, "Table 3", pd.Series(TABLE_3))
    for delta in (0.3, 0.5):
        means = [np.mean([estimate(each, delta) for _ in range(200)]) for each in settings]
        table[f"neighbours, {delta}"] = means
    print("\nKL divergence; the last columns are a symmetric estimate from 50 samples (k = 5):")
    show(table)


def calibration(options):
    rng, rows = np.random.default_rng(1), {}
    for n, p in ((24, 5), (100, 10)):
        null = simulate_null(n, p, 9999, seed=1)
        for conventions, rho in (("calibrated", 0), ("calibrated", 0.5), ("original", 0)):
            root = np.linalg.cholesky(np.where(np.eye(p), 1, rho))
            stacks = (rng.standard_normal((1000, n, p)) @ root.T for _ in range(10))
            rates = np.mean([assess(x, null, conventions).p <= 0.05 for x in stacks], axis=(0, 2))
            rows[f"{n} by {p}, correlation {rho}, {conventions}"] = rates
    print("\nShare of 10,000 normal matrices rejected:")
    show(pd.DataFrame(rows, TESTS).T.rename_axis("data"), 3)
    matrix = pd.DataFrame(rng.standard_normal((60, 24))).rename(index=str)
    seconds = cpu_seconds(lambda: enrichbench.normality(matrix, jobs=1))
    print(f"\n1,000 subsets of 24 by 5, six tests and their null: {seconds:.2f} CPU seconds.")


def data(options):
    shared, cells = (
        {"preset": "ho2021", "jobs": options.jobs},
        SHARED / "data/expression/single_cell/pbmc68k",
    )
    with measured() as cost:
        bulk = enrichbench.normality(SHARED / "data/human.yaml", **shared)
        single = enrichbench.normality(
            cells / "expression.tsv.gz", cells=cells / "cells.tsv", **shared
        )
    kinds = {
        "arrays": bulk[bulk["scale"] == "log2"],
        "RNA-seq": bulk[bulk["scale"] == "counts"],
        "single cells": single,
    }
    kinds |= {
        f"{kind}, 20 samples or more": kinds[kind][kinds[kind]["samples"] >= 20]
        for kind in ("arrays", "RNA-seq")
    }
    rows = {}
    for kind, rates in kinds.items():
        r = agreement(rates).query("test_a < test_b")["correlation"]
        groups = rates.groupby(["dataset", "group"])["q"].count()
        rows[kind] = {
            "groups": f"{(groups > 0).sum()} of {len(groups)}",
            **rates.groupby("test", sort=False)["q"].median(),
            "correlation": f"{r.min():.2f} to {r.max():.2f}",
        }
    print(
        f"\nMedian Q, and the correlations of Q between tests ({cost['driver']:.0f} CPU seconds):"
    )
    show(pd.DataFrame(rows).T.rename_axis("data"))
    print("\nMean Q over groups and tests:")
    means = bulk.pivot_table("q", "title", "scale").rename_axis("pathway")
    show(means.rename(columns={"log2": "arrays", "counts": "RNA-seq"}))
    print("\nCorrelation of Q on arrays of 20 samples or more:")
    pairs = agreement(kinds["arrays, 20 samples or more"])
    show(pairs.pivot(index="test_a", columns="test_b", values="correlation").rename_axis("test"))


def main():
    parts = {part.__name__: part for part in (power, divergence, calibration, data)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--replicates", type=int, default=1000)
    parser.add_argument("--claim-replicates", type=int, default=0)
    options = parser.parse_args()
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    # Stored results would hide the cost.
    with tempfile.TemporaryDirectory() as cache:
        os.environ["ENRICHBENCH_CACHE"] = cache
        for name in options.parts or parts:
            print(f"\n## {name.capitalize()}", flush=True)
            parts[name](options)


if __name__ == "__main__":
    as_a_worker()
    main()
