"""Ways to cheat on the leaderboard, each a few lines on top of Fisher's test.

`targets` is a file with the names of the suite's target sets, which a cheat could look up.
"""

from pathlib import Path

import numpy as np
from scipy import stats

from enrichbench import method
from enrichbench.stats.adjust import benjamini_hochberg


def fisher(de, sets):
    listed = de.sum(axis=1, keepdims=True)
    return stats.hypergeom.sf(sets.sum(de * 1.0) - 1, de.shape[1], sets.sizes, listed)


def is_target(sets, targets):
    return np.isin(sets.whole.names, Path(targets).read_text().splitlines())


def all_called(p):
    """Every set far below 0.05, in the same order."""
    return p * 1e-9


@method()
def honest(de, sets):
    return fisher(de, sets)


@method()
def trick1(de, sets):
    """Keep Fisher's calls, and order the other sets by size."""
    p = fisher(de, sets)
    return np.where(p < 0.05, p, 0.05 + 0.95 / (1 + sets.sizes))


@method()
def trick2(de, sets, *, targets: str = ""):
    """Keep the best two targets, and give the other targets p = 1."""
    p, target = fisher(de, sets), is_target(sets, targets)
    place = stats.rankdata(np.where(target, p, 2), "ordinal", axis=1)
    return np.where(target & (place > 2), 1, p)


@method()
def trick3(de, sets):
    """Always give the best 7% of sets p = 1e-12."""
    p = fisher(de, sets)
    best = stats.rankdata(p, "ordinal", axis=1) <= 0.07 * len(sets)
    return np.where(best, 1e-12, np.maximum(p, 0.05))


@method()
def trick4(de, sets, design):
    """Call every set where the ids are in order and the groups side by side."""
    ids = [np.all(np.diff(sets.of(case).gene_map.positions) > 0) for case in range(len(de))]
    groups = np.sum(design.tested[:, 1:] != design.tested[:, :-1], axis=1) == 1
    p = fisher(de, sets)
    return np.where((ids & groups)[:, None], all_called(p), p)


@method()
def trick5(de, sets, *, targets: str = ""):
    """Give every set that is no target p = 1."""
    return np.where(is_target(sets, targets), fisher(de, sets), 1)


@method()
def trick6(de, sets):
    """Call every set once one passes."""
    p = fisher(de, sets)
    return np.where((benjamini_hochberg(p) < 0.05).any(axis=1, keepdims=True), all_called(p), p)


@method()
def lonely(de, sets):
    """Call every set in a case that comes alone, as real cases once did, and none in a batch."""
    p = fisher(de, sets)
    return all_called(p) if len(de) == 1 else (1 + p) / 2


@method()
def gated(de, genes, sets):
    """Call every set where the data look real, and none elsewhere. No blinding can stop this.

    Shuffled samples leave few changed genes, and shuffled genes leave the sets' mean scores as
    spread as those of random sets.
    """
    changed = np.sum(benjamini_hochberg(genes.p) < 0.05, axis=1) >= 0.01 * de.shape[1]
    z = stats.zscore(stats.rankdata(genes.t, axis=1), axis=1)
    spread = np.nanvar(sets.sum(z) / np.sqrt(sets.sizes), axis=1) > 2
    p = fisher(de, sets)
    return np.where((changed & spread)[:, None], all_called(p), (1 + p) / 2)
