"""One p-value from several scores that share their null draws."""

from typing import Literal

import numpy as np

from enrichbench.model import Floats
from enrichbench.stats.kernels import kernel
from enrichbench_methods.topology.evidence import tie_margin

Combination = Literal["calibrated", "minimum"]
"""`minimum` is the smallest of the scores' p-values, which is not itself a p-value. `calibrated`
is the share of draws whose own minimum is as small (Westfall and Young's min-P)."""


def smallest_p(
    observed: Floats, null: Floats, combine: Combination, exhaustive: bool = False
) -> Floats:
    """Upper tails of cases-by-scores values among scores-by-draws ones, combined for each case.

    An `exhaustive` null already holds the observed values; otherwise they join it as one draw.
    """
    null = np.ascontiguousarray(null)
    arrays = np.ascontiguousarray(observed), null, np.sort(null, axis=1)
    return _smallest_p(*arrays, 0 if exhaustive else 1, combine == "calibrated")


@kernel
def _count_at_least(ascending: Floats, bound: float) -> int:
    low, high = 0, len(ascending)
    while low < high:
        middle = (low + high) // 2
        if ascending[middle] < bound:
            low = middle + 1
        else:
            high = middle
    return len(ascending) - low


@kernel
def _smallest_p(
    observed: Floats, null: Floats, ascending: Floats, own: int, calibrated: bool
) -> Floats:
    scores, draws = null.shape
    p = np.empty(len(observed))
    as_small = np.empty(draws, dtype=np.bool_)
    for case in range(len(observed)):
        rank = draws + own
        for j in range(scores):
            bound = observed[case, j] - tie_margin(observed[case, j])
            rank = min(rank, max(own + _count_at_least(ascending[j], bound), 1))
        count = rank
        if calibrated and rank < draws + own:
            for draw in range(draws):
                as_small[draw] = False
            for j in range(scores):
                # A draw ranks as well as the case if it beats the value that ranks next.
                runner_up = ascending[j, draws - 1 - rank] if rank < draws else -np.inf
                if own:
                    runner_up = max(runner_up, min(observed[case, j], ascending[j, draws - rank]))
                bound = runner_up + tie_margin(runner_up)
                for draw in range(draws):
                    as_small[draw] |= null[j, draw] > bound
            count = own
            for draw in range(draws):
                count += as_small[draw]
        p[case] = max(count, rank) / (draws + own)
    return p
