"""modset: a competitive test that moderates each set's variance inflation across sets."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from enrichbench.model import Design, Floats, GivenStatistics, Ints, Labels, Result, Sets
from enrichbench.registry import Skip, method
from enrichbench.stats.moderation import fit_prior, spline_basis
from enrichbench.stats.observed import fit_observed
from enrichbench.stats.ranks import average_ranks
from enrichbench.stats.strata import equal_strata
from enrichbench_methods.per_gene.coexpression import FILES, Known, known_of

STRATA, FEWEST_IN_STRATUM = 20, 100
MOST_GENE_DF, MOST_SET_DF = 200, 10
DIRECTIONS, MOST_DIRECTION_DF = 24, 16
SMALLEST_IN_PANEL, FEWEST_IN_PANEL = 10, 40
# Residual directions share one variance estimate, and so vary less than a new contrast does.
UNSIGNED_MARGIN = 2
# Where nothing else is known: the usual correlation of two members' scores, and of their ranks.
USUAL_CORRELATION, USUAL_UNSIGNED, USUAL_DF = 0.03, 0.01, 2
# How well a set's inflation is known without samples: from the reference, and without it.
REFERENCE_DF, GUESSED_DF = 8, 5
MAD_TO_DEVIATION = 1.4826
SCORE_BINS, TILTS = 4096, np.geomspace(1e-3, 10, 150)


class Scores(NamedTuple):
    """Genes' scores, centred among their peers, with the peers' variance.

    Each column of `null` is a copy of the scores without any effect, at a variance of 1.
    """

    values: Floats
    variance: Floats
    null: Floats
    df: int


def _among_peers(level: Floats) -> Callable[[Floats], Floats]:
    """A function that gives each gene the mean over the genes of like expression."""
    strata = equal_strata(level, min(STRATA, len(level) // FEWEST_IN_STRATUM))
    shares = 1 / np.bincount(strata)[strata]
    means = sparse.csr_array((shares, (strata, np.arange(len(strata)))))
    return lambda values: (means @ values)[strata]


def _surprise(ranks: Floats | Ints) -> Floats:
    return -np.log((ranks - 0.5) / len(ranks))


def _unit(values: Floats, mean_square: Floats) -> Floats:
    return values / np.sqrt(np.maximum(mean_square, 1e-24))


def gene_scores(values: Floats, design: Design, labels: Labels) -> tuple[Scores, Scores]:
    """The signed scores, moderated z, and the unsigned ones, from the ranks of |z|."""
    fit, residuals = fit_observed(values, design, labels)
    level, d = (np.nanmean if np.ndim(fit.df) else np.mean)(values, axis=1), residuals.shape[1]
    basis, peers = spline_basis(level), _among_peers(level)
    prior_df, trend = fit_prior(fit.variance, fit.df, basis, MOST_GENE_DF)
    prior, df = prior_df * np.exp(basis @ trend), prior_df + fit.df
    posterior = (prior + fit.df * fit.variance) / df
    t = fit.effect / np.sqrt(fit.unscaled * posterior)
    z = np.sign(t) * np.sqrt((df - 0.5) * np.log1p(t**2 / df))
    if np.ndim(fit.df):
        residuals *= np.sqrt(d / fit.df)[:, None]

    axes = residuals / np.sqrt(posterior)[:, None]
    axes = _unit(axes, np.einsum("ij,ij->j", axes, axes) / len(axes))
    axes -= peers(axes)
    centred = z - peers(z)
    signed = Scores(centred, peers(centred**2), axes, d)

    # Each random direction of the residuals plays the contrast, against what it leaves of them.
    directions = np.random.default_rng(1).normal(size=(d, DIRECTIONS))
    squares = (_unit(directions, np.sum(directions**2, axis=0)).T @ residuals.T) ** 2
    order = np.argsort(-squares / (prior + np.maximum(d * fit.variance - squares, 0)))
    null = np.empty(order.shape)
    np.put_along_axis(null, order, _surprise(np.arange(1, len(z) + 1)), axis=1)
    null, score = np.ascontiguousarray(null.T), _surprise(average_ranks(-np.abs(z)))
    null -= peers(null)
    score -= peers(score)
    unsigned = Scores(
        score, peers(score**2), _unit(null, peers(null**2)), min(d, MOST_DIRECTION_DF)
    )
    return signed, unsigned


class Inflation:
    """Each set's variance inflation, shrunk towards what sets of its size and kind have here."""

    def __init__(self, members: sparse.csr_array, known: Known | None) -> None:
        self._panel = _large(abs(members))
        if known and _large(known.panel).shape[0] >= FEWEST_IN_PANEL:
            self._panel = _large(known.panel)
        else:
            known = None
        self._traits, own = (_traits(each, known) for each in (self._panel, members))
        if self._panel.shape[0] >= FEWEST_IN_PANEL:
            # A trend is not followed beyond the panel's range, but inflation grows with size.
            self._own = np.clip(own, self._traits.min(axis=0), self._traits.max(axis=0))
            self._beyond = np.exp(np.maximum(own[:, 1] - self._own[:, 1], 0))

    def of(
        self, scores: Scores, members: sparse.csr_array, correlation: float
    ) -> tuple[Floats, float]:
        """The inflation, and its degrees of freedom."""

        def raw(members: sparse.csr_array) -> Floats:
            sums = members @ scores.null
            return np.vecdot(sums, sums) / (sums.shape[1] * np.diff(members.indptr))

        if self._panel.shape[0] >= FEWEST_IN_PANEL:
            gained, trend = fit_prior(raw(self._panel), scores.df, self._traits, MOST_SET_DF)
            prior, df = np.exp(self._own @ trend), float(gained)
            prior += np.maximum(prior - 1, 0) * (self._beyond - 1)
        else:
            prior, df = 1 + correlation * (np.diff(members.indptr) - 1), USUAL_DF
        return (df * prior + scores.df * raw(members)) / (df + scores.df), df + scores.df


def _traits(members: sparse.csr_array, known: Known | None) -> Floats:
    size = np.log(np.maximum(np.diff(members.indptr), 1))
    usual = [np.log(known.inflation(members))] if known else []
    return np.column_stack([np.ones(len(size)), size, size**2, *usual])


def _large(members: sparse.csr_array) -> sparse.csr_array:
    return members[np.diff(members.indptr) >= SMALLEST_IN_PANEL]


def with_samples(
    signed: Scores, unsigned: Scores, members: sparse.csr_array, inflation: Inflation
) -> tuple[Floats, Floats]:
    """Each set's p-value and signed t."""
    size, plain = np.diff(members.indptr), abs(members)
    spread = plain @ signed.variance / size
    vif, df = inflation.of(signed, members, USUAL_CORRELATION)
    vif = np.maximum(vif, 1)
    # Real effects widen the scores' spread, but are not correlated as the noise is.
    total = np.where(spread > 1, vif - 1 + spread, vif * spread)
    t = members @ signed.values / np.sqrt(size * total)
    one_way = 2 * special.stdtr(df * np.maximum(total / vif, 1) ** 2, -np.abs(t))

    # Squared scores correlate as the square of the scores' correlation, which effects dilute.
    vif, df = inflation.of(unsigned, plain, USUAL_UNSIGNED)
    vif = 1 + UNSIGNED_MARGIN * np.maximum(vif - 1, 0) / np.maximum(spread, 1) ** 2
    standard = plain @ unsigned.values / np.sqrt(plain @ unsigned.variance * vif)
    shape = size / vif**2
    tail = special.gammaincc(shape, np.maximum(shape + standard * np.sqrt(shape), 0))
    normal = special.ndtri(np.clip(tail, 1e-300, 1 - 1e-16))
    either_way = special.stdtr(df / np.maximum(1 - 1 / vif, 1e-3) ** 2, normal)
    least, most = np.minimum(one_way, either_way), np.maximum(one_way, either_way)
    return np.minimum(2 * least, most), t


def without_samples(
    given: GivenStatistics, members: sparse.csr_array, known: Known | None
) -> tuple[Floats, Floats]:
    """The signed test alone, with the reference's inflation."""
    directed = given.t if given.t is not None else given.effect
    if directed is not None:
        scores = directed
    else:
        assert given.p is not None
        scores, members = -special.ndtri(np.clip(given.p, 1e-300, 1 - 1e-3)), abs(members)
    size, variance = np.diff(members.indptr), scores.var()
    centre = (MAD_TO_DEVIATION * np.median(np.abs(scores - np.median(scores)))) ** 2
    # The noise is no wider than the middle of the scores, and no narrower than that of a t.
    spread = max(variance / max(centre or variance, 1), 1)
    vif = known.inflation(members) if known else 1 + USUAL_CORRELATION * (size - 1)
    total = vif - 1 + spread
    t = members @ (scores - scores.mean()) / np.sqrt(size * variance * total / spread)
    df = (REFERENCE_DF if known else GUESSED_DF) * (total / vif) ** 2
    standard = (scores - scores.mean()) / np.sqrt(variance)
    tail = _among_random_sets(standard, members @ standard / size, size)
    tail = np.minimum(np.maximum(tail, special.stdtr(df, -np.abs(t))), 0.5)
    return (np.where(t > 0, tail, 1 - tail) if directed is None else 2 * tail), t


def _among_random_sets(scores: Floats, means: Floats, size: Ints) -> Floats:
    """The chance that as many random genes have a mean this far out, on its side.

    A few huge scores make that far larger than a t says. It is the saddlepoint approximation, on a
    grid of tilts. The scores have mean 0 and variance 1.
    """
    counts, edges = np.histogram(scores, SCORE_BINS)
    points, weights = (edges[1:] + edges[:-1])[counts > 0] / 2, counts[counts > 0] / len(scores)
    tilts = np.concatenate([-TILTS[::-1], TILTS])
    exponents = tilts[:, None] * (points := points - weights @ points)
    # Less the largest, which keeps them finite.
    top = np.maximum(tilts * points[0], tilts * points[-1])
    tilted = np.exp(np.subtract(exponents, top[:, None], out=exponents), out=exponents)
    total, *sums = (tilted @ (weights * points ** np.arange(3)[:, None]).T).T
    cumulant, (mean, square) = np.log(total) + top, sums / total
    root = np.sign(tilts) * np.sqrt(2 * np.maximum(tilts * mean - cumulant, 1e-300))
    ratio = tilts * np.sqrt(np.maximum(square - mean**2, 1e-12)) / root
    w = np.maximum(np.abs(np.interp(means, mean, root)) * np.sqrt(size), 1e-9)
    # The correction is not needed near the middle, where it is unstable.
    return special.ndtr(-w - np.interp(means, mean, np.log(ratio)) / np.maximum(w, 1))


def _signs(members: sparse.csr_array) -> sparse.csr_array:
    signs = np.where(members.data < 0, -1.0, 1.0)
    return sparse.csr_array((signs, members.indices, members.indptr), members.shape)


@method(
    family="per-gene",
    null="hybrid",
    signed=True,
    adjusts=True,
    gaps=True,
    files=FILES,
    citation="enrichbench; Wu and Smyth 2012; Smyth 2004",
)
def modset(
    weights: Sets,
    given: GivenStatistics | None,
    expression: Floats | None = None,
    design: Design | None = None,
) -> Result:
    """Whether a set moves one way, or ranks high by |t|, allowing for its genes' correlation.

    A set's genes vary together, so their mean varies more than that of independent genes, by a
    factor called the inflation. modset moderates it across sets, as limma moderates variances
    across genes, so two or three samples a group are enough. Of a weight, it uses the sign.

    1. limma's moderated t, with a trend, becomes z and is centred within 20 strata of expression.
    2. Each residual axis, scaled like z, is a copy of the scores without any effect. A set's raw
       inflation is its mean squared sum over these copies, for each member.
    3. The prior is a trend in set size and in the inflation that a reference predicts, worth at
       most 10 degrees of freedom. It is fitted on a fixed panel of sets, so a p-value does not
       depend on which others are tested. For species other than human and mouse it is fitted on
       the user's sets or, with fewer than 40, is a correlation of 0.03.
    4. One way: the summed z over its standard error is referred to Student's t. Real effects are
       not correlated as the noise is, so the scores' spread beyond 1 is added, not inflated.
    5. Either way: the same for -log of each gene's share of the ranks by |z|. Its null copies are
       24 fixed random directions of the residuals, and its excess inflation is doubled.
    6. Simes' rule combines the two. The statistic is the t of step 4.

    Without samples step 4 stands alone, with the reference's inflation on 8 degrees of freedom,
    or for other species that correlation on 5. Its p-value is never below that of as many random
    genes, by a saddlepoint approximation. The reference is 128 principal axes of the residuals'
    correlation in the suites `diseases` and `causes`; no group difference enters it.
    """
    if given is not None and given.t is None and given.effect is None and given.p is None:
        raise Skip("it needs a score for each gene, which a gene list does not give")
    sets, (p, t) = weights, np.empty((2, *weights.shape))
    signs = {each: _signs(each.members) for each in sets.collections}
    if given is not None:
        for each in sets.collections:
            found = without_samples(given, signs[each], known_of(each.gene_map))
            p[each.cases], t[each.cases] = found
        return Result(p, t)
    assert expression is not None and design is not None
    inflations = {
        each: Inflation(signs[each], known_of(each.gene_map)) for each in sets.collections
    }
    for labels, cases in design.labellings():
        scores = gene_scores(expression, design, labels)
        for case in cases:
            each = sets.of(case)
            p[case], t[case] = with_samples(*scores, signs[each], inflations[each])
    return Result(p, t)
