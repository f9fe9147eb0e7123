"""ROAST: a self-contained test by rotating residuals."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from enrichbench.model import Collection, Design, Floats, Result, Seeds, Sets, group_positions
from enrichbench.registry import Draws, method
from enrichbench.stats.kernels import vector_kernel
from enrichbench.stats.linear import decompose
from enrichbench.stats.moderation import moderate
from enrichbench.stats.sums import set_sums
from enrichbench.stats.tally import NullCounter, PermutationCounts, rows_of, slice_width

LARGEST_DF = 10_000
FIRST_ROUND = 128


@method(
    family="per-gene",
    adjusts=True,
    null="self-contained",
    signed=True,
    citation="Wu et al. 2010",
    doi="10.1093/bioinformatics/btq401",
    departures="All sets share one draw of rotations, where `mroast` draws afresh for each set; "
    "each set's null is the same. With both pairs and voom weights, residuals are taken within "
    "pairs.",
    agreement="Mean z equals limma 3.54.1 to 1e-6; p-values within Monte Carlo error.",
)
def roast(
    expression: Floats,
    design: Design,
    sets: Sets,
    seeds: Seeds,
    *,
    permutations: Draws = 2000,
    mixed: bool = False,
    sequential: bool = True,
) -> Result:
    """The set's mean moderated z, against random rotations of each gene's residual space.

    A gene is a vector E of its scaled effect and residual coordinates. A random unit vector r
    gives it the effect E.r and leaves the rest of its length as variance, which is moderated with
    the observed prior. The test is two-sided; `mixed` averages |z|, whatever the direction.
    `sequential` stops drawing for a set once its p-value is sure to exceed 0.05.
    """
    rotations = unit_vectors(seeds.shared, permutations, design.residual_df + 1)
    observed, p = np.empty((2, *sets.shape))
    for labels, cases in design.labellings():
        fit, residuals = decompose(expression, design, labels, design.weights(labels))
        t, _, prior = moderate(fit)
        df = min(fit.df + float(prior.df), LARGEST_DF)
        # Bailey's z is this factor times the signed root of log(1 + t^2 / (df + 1/12)).
        factor = (df + 1 / 8) / (df + 9 / 8) * np.sqrt(df + 19 / 12)
        root = np.sqrt(np.log1p(t**2 / (df + 1 / 12))) * (1 if mixed else np.sign(t))
        for case in cases:
            observed[case] = sets.of(case).members @ root

        vectors = np.column_stack([fit.effect / np.sqrt(fit.unscaled), residuals])
        # The moderated variance after a rotation is `whole - slope * effect^2`.
        whole = prior.shrink(np.einsum("ij,ij->i", vectors, vectors) / fit.df, fit.df)
        slope = 1 / (fit.df + float(prior.df))
        vectors = (vectors / np.sqrt(np.maximum(whole, 1e-24))[:, None]).astype(np.float32)
        score_genes = partial(_rotated_roots, slope=slope, df=df, mixed=mixed)
        for group in _sharing_rotations(sets, cases):
            collections = [sets.of(case) for case in group]
            extents = np.abs(observed[group])
            counts = _rotate(vectors, rotations, score_genes, collections, extents, sequential)
            p[group] = counts.upper
        observed[cases] *= factor
    return Result(p, observed / sets.sizes)


def _has_own_ids(collection: Collection) -> bool:
    positions = collection.gene_map.positions
    return np.array_equal(positions, np.arange(len(positions)))


def _sharing_rotations(sets: Sets, cases: list[int]) -> Iterator[list[int]]:
    """The cases under the genes' own ids, and those under shuffled ids, as a group each."""
    maps = [sets.of(case) for case in cases]
    for group in group_positions([each if _has_own_ids(each) else None for each in maps]):
        yield [cases[i] for i in group]


def _rotate(
    vectors: Floats,
    rotations: Floats,
    score_genes: Callable[[Floats], Floats],
    collections: list[Collection],
    observed: Floats,
    sequential: bool,
) -> PermutationCounts:
    """Where the sets' absolute sums fall among those under the rotations; a row for each case.

    Under the genes' own ids, only the members of the sets that are still open are rotated.
    Shuffled ids reach all rows between them. The choice rests on the case alone, so that its
    rounding is the same in any batch.
    """
    counter = NullCounter(observed, len(rotations), "upper" if sequential else None)
    cases = np.arange(len(collections))[:, None]
    width, own_ids = 2 * slice_width(len(vectors)), _has_own_ids(collections[0])
    for part in _doubling_rounds(rotations):
        if counter.stopped.all():
            break
        open_sets = [counter.open_sets(case) for case in cases]
        members = [rows_of(x.members, own) for x, own in zip(collections, open_sets, strict=True)]
        some = vectors
        if own_ids:
            rows = np.flatnonzero(np.bincount(members[0].indices))
            some, members = vectors[rows], [each[:, rows] for each in members]
        for start in range(0, len(part), width):
            null = score_genes(some @ part[start : start + width].T)
            for case, own, which in zip(cases, members, open_sets, strict=True):
                counter.add(np.abs(set_sums(own, null)), case, which)
    return counter.result()


def _doubling_rounds(rotations: Floats) -> Iterator[Floats]:
    """Picking out the open sets takes time, so it is done only when the draws have doubled."""
    start = 0
    while start < len(rotations):
        stop = max(2 * start, FIRST_ROUND)
        yield rotations[start:stop]
        start = stop


def _rotated_roots(effects: Floats, slope: float, df: float, mixed: bool) -> Floats:
    """Bailey's z of rotated effects, but for its factor."""
    logs = _one_plus_t_squared(effects, np.float32(slope), np.float32(df + 1 / 12))
    return _roots(np.log(logs, out=logs), logs if mixed else effects)


def unit_vectors(seed: int, count: int, dimensions: int) -> Floats:
    """Random rotations, as rows of length 1."""
    vectors = np.random.default_rng(seed).standard_normal((count, dimensions), dtype=np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@vector_kernel
def _one_plus_t_squared(effects: Floats, slope: np.float32, df: np.float32) -> Floats:
    result = np.empty(effects.shape, dtype=np.float32)
    flat, out, one = effects.ravel(), result.ravel(), np.float32(1)
    for i in range(len(flat)):
        square = flat[i] * flat[i]
        out[i] = one + square / (df * max(one - slope * square, np.float32(1e-7)))
    return result


@vector_kernel
def _roots(logs: Floats, signs: Floats) -> Floats:
    flat, sign = logs.ravel(), signs.ravel()
    for i in range(len(flat)):
        flat[i] = np.copysign(np.sqrt(flat[i]), sign[i])
    return logs
