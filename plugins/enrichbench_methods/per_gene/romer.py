"""ROMER: a competitive test of mean ranks, against rotations of the residuals."""

import numpy as np
from scipy import special

from enrichbench.model import Design, Floats, Result, Seeds, Sets
from enrichbench.registry import Draws, method
from enrichbench.stats.kernels import vector_kernel
from enrichbench.stats.linear import decompose
from enrichbench.stats.moderation import Moderated, moderate
from enrichbench.stats.ranks import average_ranks
from enrichbench.stats.sums import set_sums
from enrichbench.stats.tally import NullCounter, Tail, rows_of, slice_width
from enrichbench_methods.level_ranks import RANK_LEVELS, Levels, centred_ranks
from enrichbench_methods.per_gene.roast import unit_vectors

# The least and the greatest deviation of true log fold changes that is believed.
EFFECT_LIMITS = np.array([0.1, 4.0])


def _changed_share(p: Floats) -> float:
    """One minus the mean local false discovery rate, with more weight on the larger p-values."""
    ranks = np.arange(1, len(p) + 1)
    return 1 - float(np.average(np.minimum(np.sort(p) * len(p) / ranks, 1), weights=ranks))


def noise_share(fit: Moderated, unscaled: float, df: float) -> Floats:
    """The part of each gene's squared effect that is expected to be noise.

    A share of the genes has a t that is wider by a common factor, which the largest t show
    (Smyth 2004, section 6.3). Rotating the rest of the effect would count signal as noise.
    """
    t, n = np.abs(fit.t), len(fit.t)
    df = min(df, 1e12)
    if not (share := _changed_share(p := 2 * special.stdtr(df, -t))) > 0:
        return np.ones(n)
    top = np.argsort(-t)[: int(np.ceil(share * n / 2))]
    mixed = max(share, len(top) / n)
    tails = ((np.arange(len(top)) + 0.5) / n - (1 - mixed) * p[top]) / mixed
    widths = np.where(tails > p[top], (t[top] / special.stdtrit(df, tails / 2)) ** 2 - 1, 0)
    widening = np.clip(widths, *EFFECT_LIMITS**2 / (fit.prior.variance * unscaled)).mean()
    evidence = (df + 1) / 2 * (np.log1p(t**2 / df) - np.log1p(t**2 / (df * (1 + widening))))
    changed = special.expit(special.logit(share) - np.log1p(widening) / 2 + evidence)
    return 1 / (1 + widening * changed)


@method(
    family="per-gene",
    null="hybrid",
    signed=True,
    adjusts=True,
    citation="Majewski et al. 2010",
    doi="10.1182/blood-2009-12-260760",
    departures="The p-value is twice the smaller of limma's two tails. Rotated scores are rounded "
    "to 4,096 levels before they are ranked, which is far within Monte Carlo error.",
    agreement="p-values agree with limma 3.54.1 within Monte Carlo error.",
)
def romer(
    expression: Floats,
    design: Design,
    sets: Sets,
    seeds: Seeds,
    *,
    permutations: Draws = 2000,
    mixed: bool = False,
    sequential: bool = True,
) -> Result:
    """The set's mean rank of moderated t, against that under rotations of the residuals.

    Effects are first shrunk to their share of noise. As in limma, counts get no voom weights.
    `mixed` ranks |t|. The statistic is the mean rank's distance from the middle, as a share.
    `sequential` stops drawing for a set once its p-value is sure to exceed 0.05.
    """
    rotations = unit_vectors(seeds.shared, permutations, design.residual_df + 1)
    observed, p = np.empty((2, *sets.shape))
    width = slice_width(sets.n_genes)
    tail: Tail = "upper" if mixed else "both"
    for labels, cases in design.labellings():
        fit, residuals = decompose(expression, design, labels)
        moderated = moderate(fit)
        df = fit.df + float(moderated.prior.df)
        # As in `centred_ranks`, these are twice the distance from the middle rank.
        ranks = 2 * average_ranks(np.abs(moderated.t) if mixed else moderated.t) - sets.n_genes - 1
        for case in cases:
            observed[case] = sets.of(case).members @ ranks
        # The share is applied to the effect alone: a gene's whole length stays as it was.
        effect = fit.effect / np.sqrt(fit.unscaled)
        whole = moderated.prior.shrink(fit.variance + effect**2 / fit.df, fit.df)
        effect *= np.sqrt(noise_share(moderated, fit.unscaled[0], df))
        # A rotated t rises with its effect over the root of `whole`, so those have its ranks.
        vectors = np.column_stack([effect, residuals]) / np.sqrt(np.maximum(whole, 1e-24))[:, None]
        counter = NullCounter(observed[cases], permutations, tail if sequential else None)
        for start in range(0, permutations, width):
            if counter.stopped.all():
                break
            null = centred_ranks(_levels(vectors @ rotations[start : start + width].T, mixed))
            for place, case in zip(np.arange(len(cases))[:, None], cases, strict=True):
                open_sets = counter.open_sets(place)
                sums = set_sums(rows_of(sets.of(case).members, open_sets), null)
                counter.add(sums, place, open_sets)
        counts = counter.result()
        p[cases] = counts.upper if mixed else counts.two_sided
    return Result(p, observed / sets.sizes / (sets.n_genes + 1))


@vector_kernel
def _levels(scores: Floats, mixed: bool) -> Levels:
    """Levels that rise with the scores, or with their size if `mixed`."""
    levels = np.empty(scores.shape, dtype=np.uint16)
    flat, out = scores.ravel(), levels.ravel()
    for i in range(len(flat)):
        size = abs(flat[i])
        share = size / (1 + size) if mixed else 0.5 + 0.5 * flat[i] / (1 + size)
        out[i] = np.uint32(min(RANK_LEVELS * share, RANK_LEVELS - 1))
    return levels
