"""What each implementation costs, and how native methods compare with their originals."""

from itertools import permutations

import numpy as np
import pandas as pd

from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.rank_tests import spearman
from enrichbench.evaluators.tidy import ratio
from enrichbench.model import ALPHA
from enrichbench.output.manifest import ContestantRecord

SMALLEST_P = 1e-300


@evaluator()
def cpu_time(evidence: Evidence) -> pd.DataFrame:
    """CPU seconds of the cases that were timed, by method and protocol."""
    timed = evidence.context["cases"].dropna(subset="cpu_seconds")
    seconds = timed.groupby(["method", "protocol"], sort=False)["cpu_seconds"]
    return seconds.agg(
        cases="size", total="sum", mean="mean", median="median", max="max"
    ).reset_index()


def _is_original(native: ContestantRecord, other: ContestantRecord) -> bool:
    """Whether `other` is the same method elsewhere, given the same genes and network."""
    inputs = {"list", "statistic"} & native.settings.keys() & other.settings.keys()
    return (
        other.method.startswith(f"{native.method}@")
        and native.network == other.network
        and native.settings.get("rewired") == other.settings.get("rewired")
        and all(native.settings[key] == other.settings[key] for key in inputs)
    )


@evaluator("known")
def native_against_original(evidence: Evidence) -> pd.DataFrame:
    """Agreement and speed of `name` and `name@other`, on the observed p-values that both gave."""
    cases = evidence.context["cases"].dropna(subset="cpu_seconds")
    seconds = cases.set_index(["dataset", "protocol", "replicate"])[["method", "cpu_seconds"]]
    rows = []
    for (i, native), (j, other) in permutations(enumerate(evidence.contestants), 2):
        if not _is_original(native, other):
            continue
        both = ~np.isnan(evidence.observed[[i, j]]).any(axis=0)
        if not both.any():
            continue
        a, b = evidence.observed[i][both], evidence.observed[j][both]
        gaps = np.abs(np.log10(np.maximum(a, SMALLEST_P) / np.maximum(b, SMALLEST_P)))
        times = [
            seconds[seconds["method"] == each.label]["cpu_seconds"] for each in (native, other)
        ]
        ours, theirs = (each.mean() for each in times[0].align(times[1], join="inner"))
        rows.append(
            {
                "method": native.label,
                "original": other.label,
                "compared": len(a),
                "spearman": spearman(a, b)[0],
                "same_call": np.mean((a < ALPHA) == (b < ALPHA)),
                "median_log10_gap": np.median(gaps),
                "max_log10_gap": gaps.max(),
                "cpu_seconds": ours,
                "original_cpu_seconds": theirs,
                "speedup": float(ratio(theirs, ours)),
            }
        )
    return pd.DataFrame(rows)
