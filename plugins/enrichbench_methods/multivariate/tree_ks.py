"""Kolmogorov-Smirnov tests along the samples' minimum spanning tree."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy as np

from enrichbench.model import Bools, Design, Floats, Ints, Permutations, Result, Seeds, Sets
from enrichbench.registry import method
from enrichbench.stats.kernels import kernel
from enrichbench.stats.linear import centre
from enrichbench.stats.tally import Counting
from enrichbench_methods.multivariate.samples import SetwiseCounts, distances, each_set
from enrichbench_methods.multivariate.trees import end_to_end_order, outward_order

Ordering = Literal["blind", "original"]
"""What settles ties, such as which end of the tree to start from. The `original` leaves them to
rounding and to the samples' order, which usually follows their labels. `blind` prefers the sample
that is further from the rest, and then draws lots."""

_DEPARTURES = (
    "The package loses some tied permutations to rounding, which lowers p; `counting=original` "
    "does too. It lets rounding and the samples' order, which may follow their labels, settle the "
    "tree's root and ties; `ordering=original` does too. Labels are permuted within blocks"
)
_AGREEMENT = (
    "Sample orders and statistics equal `{}` of GSAR 1.32.1, and p-values agree within Monte "
    "Carlo error."
)


@method(
    family="multivariate",
    null="self-contained",
    citation="Rahmatallah et al. 2017",
    doi="10.1186/s12859-017-1482-6",
    departures=f"{_DEPARTURES}, whose means are removed.",
    agreement=_AGREEMENT.format("KStest"),
)
def ks_mean(
    expression: Floats,
    design: Design,
    permutations: Permutations,
    sets: Sets,
    seeds: Seeds,
    *,
    ordering: Ordering = "blind",
    counting: Counting = "exact",
) -> Result:
    """Whether the groups lie at opposite ends of the samples' minimum spanning tree.

    The tree joins the samples by Euclidean distance over the set's genes, and is walked from one
    end of its longest path. D is sqrt(n₁n₀/n) times the largest gap between the groups'
    cumulative shares along the walk; p is its upper tail under permuted labels.
    """
    order = partial(end_to_end_order, rounded_root=ordering == "original")
    # The original's rounding is that of the values as they are.
    as_given = ordering == "original" and not design.blocked
    centred = centre(expression, design.blocks)
    values = expression * centred.any(axis=1, keepdims=True) if as_given else centred
    return _test(order, values, design, permutations, sets, seeds, ordering, counting)


@method(
    family="multivariate",
    null="self-contained",
    citation="Rahmatallah et al. 2017",
    doi="10.1186/s12859-017-1482-6",
    departures=f"{_DEPARTURES}, whose means stay, so large pair effects cost it its power.",
    agreement=_AGREEMENT.format("RKStest"),
)
def ks_variance(
    expression: Floats,
    design: Design,
    permutations: Permutations,
    sets: Sets,
    seeds: Seeds,
    *,
    ordering: Ordering = "blind",
    counting: Counting = "exact",
) -> Result:
    """Whether one group lies nearer the centre of the samples' minimum spanning tree.

    As `ks-mean`, but samples are ordered outwards from the tree's centre, so D responds to a
    difference in spread.
    """
    # Without their pair's mean, two samples would be equally far out whatever their variances.
    centred = centre(expression, np.zeros_like(design.blocks))
    return _test(outward_order, centred, design, permutations, sets, seeds, ordering, counting)


def _test(
    order_samples: Callable[[Floats], Ints],
    values: Floats,
    design: Design,
    permutations: Permutations,
    sets: Sets,
    seeds: Seeds,
    ordering: Ordering,
    counting: Counting,
) -> Result:
    tally = SetwiseCounts(sets, permutations)
    n = len(design.blocks)
    shuffled = np.random.default_rng(seeds.shared).permutation(n)
    largest_gaps = _exact_gaps if counting == "exact" else _rounded_gaps
    permuted = np.ascontiguousarray(permutations.labels.T)
    # Every case of a matrix has the group sizes of its permutations.
    n1 = int(permutations.labels[0].sum())
    scale = np.sqrt(n1 * (n - n1) / n)
    for cases, index, genes in each_set(values, sets):
        if ordering == "original":
            order = order_samples(_summed_distances(genes))
        else:
            between = distances(genes)
            inwards = shuffled[np.argsort(-_remoteness(between)[shuffled], kind="stable")]
            order = inwards[order_samples(between.take(inwards, axis=0).take(inwards, axis=1))]
        observed = largest_gaps(np.ascontiguousarray(design.groups[cases].T), order, n1)
        tally.add(cases, index, scale * observed, scale * largest_gaps(permuted, order, n1))
    return tally.upper()


def _remoteness(between: Floats) -> Floats:
    """Each sample's summed distance to the rest, rounded so that noise breaks no tie."""
    sums = between.sum(axis=1)
    return np.rint(sums * (1e9 / sums.max()))


@kernel
def _summed_distances(genes: Floats) -> Floats:
    """Distances summed gene by gene, which round exactly as R's do."""
    n = genes.shape[1]
    between = np.zeros((n, n))
    for i in range(n):
        row = between[i]
        for gene in range(len(genes)):
            for j in range(n):
                row[j] += (genes[gene, i] - genes[gene, j]) ** 2
        for j in range(n):
            row[j] = np.sqrt(row[j])
    return between


@kernel
def _exact_gaps(labels: Bools, order: Ints, n1: int) -> Floats:
    """The largest gap of each column of samples-by-labellings labels, counted in integers."""
    n, count = labels.shape
    gaps, largest = np.zeros(count, dtype=np.int32), np.zeros(count, dtype=np.int32)
    for sample in order:
        is_case = labels[sample]
        for j in range(count):
            gap = np.int32(gaps[j] + (n - n1 if is_case[j] else -n1))
            gaps[j] = gap
            largest[j] = max(largest[j], gap, np.int32(-gap))
    shares = np.empty(count)
    for j in range(count):
        shares[j] = largest[j] / (n1 * (n - n1))
    return shares


@kernel
def _rounded_gaps(labels: Bools, order: Ints, n1: int) -> Floats:
    """The same from differences of floating-point shares, in which equal gaps may differ."""
    n, count = labels.shape
    cases, largest = np.zeros(count), np.zeros(count)
    for seen in range(n):
        is_case = labels[order[seen]]
        for j in range(count):
            cases[j] += is_case[j]
            largest[j] = max(largest[j], abs(cases[j] / n1 - (seen + 1 - cases[j]) / (n - n1)))
    return largest
