"""The tests on random subsets of a set's genes. No set is normal unless all its subsets are."""

import numpy as np

from enrichbench.model import Floats, Ints
from enrichbench.workflows.normality.pvalues import Conventions, SimulatedNull, TestResults, assess

TESTED_AT_ONCE = 1000


def usual_subset_size(samples: int) -> int:
    """The number of genes in a subset, unless the user chooses it."""
    return 10 if samples > 30 else 5


def draw_subsets(rng: np.random.Generator, genes: int, size: int, count: int) -> Ints:
    """`count` uniform subsets by Floyd's algorithm, whose cost does not grow with `genes`."""
    chosen = np.empty((count, size), dtype=np.int64)
    for place, last in enumerate(range(genes - size, genes)):
        drawn = rng.integers(last + 1, size=count)
        chosen[:, place] = np.where((chosen[:, :place] == drawn[:, None]).any(axis=1), last, drawn)
    return chosen


def assess_subsets(
    values: Floats, subsets: Ints, null: SimulatedNull, conventions: Conventions
) -> TestResults:
    """Test the subset of genes-by-samples `values` that each row of `subsets` picks."""
    slices = np.split(subsets, range(TESTED_AT_ONCE, len(subsets), TESTED_AT_ONCE))
    parts = [assess(values[rows].transpose(0, 2, 1), null, conventions) for rows in slices]
    return TestResults(
        np.concatenate([part.p for part in parts], axis=1),
        np.concatenate([part.reasons for part in parts]),
    )


def most_variable(values: Floats, count: int) -> Ints:
    """The rows of the `count` genes with the largest variance, without constant ones."""
    varying = np.flatnonzero(np.ptp(values, axis=1) > 0)
    return np.sort(varying[np.argsort(-values[varying].var(axis=1), kind="stable")[:count]])
