"""ROAST: a self-contained test by rotating residuals."""

from collections.abc import Iterator

import numpy as np

from enrichbench.model import Design, Floats, Ints, Result, Seeds, Sets, group_positions
from enrichbench.registry import Draws, method
from enrichbench.stats.kernels import vector_kernel
from enrichbench.stats.linear import decompose
from enrichbench.stats.moderation import moderate
from enrichbench.stats.sums import set_sums
from enrichbench.stats.tally import slice_width

LARGEST_DF = 10_000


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
) -> Result:
    """The set's mean moderated z, against random rotations of each gene's residual space.

    A gene is a vector E of its scaled effect and residual coordinates. A random unit vector r
    gives it the effect E.r and leaves the rest of its length as variance, which is moderated with
    the observed prior. The test is two-sided; `mixed` averages |z|, whatever the direction.
    """
    rotations = unit_vectors(seeds.shared, permutations, design.residual_df + 1)
    width = 2 * slice_width(sets.n_genes)
    observed, exceeding = np.empty(sets.shape), np.zeros(sets.shape)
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
        for rows, group in _rows_to_rotate(sets, cases):
            some = vectors[rows]
            members = {case: sets.of(case).members[:, rows] for case in group}
            for start in range(0, permutations, width):
                effects = some @ rotations[start : start + width].T
                logs = _one_plus_t_squared(effects, np.float32(slope), np.float32(df + 1 / 12))
                null = _roots(np.log(logs, out=logs), logs if mixed else effects)
                for case, own in members.items():
                    sums = np.abs(set_sums(own, null))
                    exceeding[case] += np.sum(sums >= np.abs(observed[case])[:, None], axis=1)
        observed[cases] *= factor
    return Result((exceeding + 1) / (permutations + 1), observed / sets.sizes)


def _rows_to_rotate(sets: Sets, cases: list[int]) -> Iterator[tuple[Ints, list[int]]]:
    """Under the genes' own ids just the sets' rows. Shuffled ids reach all rows between them.

    The choice rests on the case alone, so that its rounding is the same in any batch.
    """
    every = np.arange(sets.n_genes)
    maps = [sets.of(case) for case in cases]
    keys = [each if np.array_equal(each.gene_map.positions, every) else None for each in maps]
    for group in group_positions(keys):
        own = keys[group[0]]
        yield np.flatnonzero(own.frequency) if own else every, [cases[i] for i in group]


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
