"""modset on a matrix, where the residuals show how each set's genes vary together."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from enrichbench.model import Design, Floats, Ints, Labels
from enrichbench.stats.moderation import fit_prior, spline_basis
from enrichbench.stats.observed import fit_observed
from enrichbench_methods.per_gene.modset.halves import (
    Tested,
    combined,
    either_way,
    one_way,
    sizes_of,
    surprise,
)
from enrichbench_methods.per_gene.modset.peers import Peers, Trend, signed_trend, unsigned_trend
from enrichbench_methods.per_gene.modset.reference import Known, large_sets

MOST_GENE_DF, MOST_SET_DF = 200, 10
DIRECTIONS, MOST_DIRECTION_DF = 24, 16
FEWEST_IN_PANEL = 40
# Residual directions share one variance estimate, and so vary less than a new contrast does.
UNSIGNED_MARGIN = 2.5
# Without a panel: the usual correlation of two members' scores, and of their unsigned scores.
USUAL_CORRELATION, USUAL_UNSIGNED, USUAL_DF = 0.03, 0.01, 2
TINY = 1e-24


class Scores(NamedTuple):
    """Genes' scores and copies of them without any effect, all centred among their peers.

    The copies are the columns of `null`. Together they have a variance of 1, which is known to
    `df` degrees of freedom.
    """

    values: Floats
    null: Floats
    df: int

    def without(self, trend: Trend) -> "Scores":
        null = self.null - trend.within_strata(self.null)
        null /= np.sqrt(max(np.vdot(null, null) / len(null), TINY))
        return Scores(self.values - trend.within_strata(self.values), null, self.df)


class GeneScores(NamedTuple):
    """What one labelling gives, whatever the genes' ids."""

    signed: Scores
    unsigned: Scores
    peers: Peers

    def take(self, rows: Ints) -> "GeneScores":
        """The same scores, with the genes in another order."""
        signed, unsigned = (
            Scores(each.values[rows], each.null.take(rows, axis=0), each.df)
            for each in (self.signed, self.unsigned)
        )
        return GeneScores(signed, unsigned, Peers(self.peers.strata[rows]))


def gene_scores(values: Floats, design: Design, labels: Labels) -> GeneScores:
    fit, residuals = fit_observed(values, design, labels)
    has_gaps, df = np.ndim(fit.df) > 0, design.residual_df
    level = (np.nanmean if has_gaps else np.mean)(values, axis=1)
    basis, peers = spline_basis(level), Peers.by_level(level)
    prior_df, trend = fit_prior(fit.variance, fit.df, basis, MOST_GENE_DF)
    prior_squares, total_df = prior_df * np.exp(basis @ trend), prior_df + fit.df
    posterior = (prior_squares + fit.df * fit.variance) / total_df
    t = fit.effect / np.sqrt(fit.unscaled * posterior)
    z = np.sign(t) * np.sqrt((total_df - 0.5) * np.log1p(t**2 / total_df))

    # The last of these axes is the tested variable, adjusted for the model's other terms.
    model_axes = np.linalg.qr(design.relabelled(labels).model).Q
    scaled = residuals / np.sqrt(posterior)[:, None]
    z /= np.sqrt(_sandwich_factor(scaled, np.sum(~np.isnan(values), axis=0), model_axes))
    if has_gaps:
        # A gene with missing values would otherwise seem less noisy than the others.
        for each in (scaled, residuals):
            each *= np.sqrt(df / fit.df)[:, None]
    signed = Scores(peers.centred(z), peers.centred(scaled), df)

    # Each random direction of the residuals plays the contrast, against what it leaves of them.
    squares = (_directions(values, level, model_axes).T @ residuals.T) ** 2
    copies = surprise(squares / (prior_squares + np.maximum(df * fit.variance - squares, 0)))
    null = peers.centred(np.ascontiguousarray(copies.T))
    null /= np.sqrt(np.maximum(peers.mean(null**2), TINY))
    unsigned = Scores(peers.centred(surprise(z)), null, min(df, MOST_DIRECTION_DF))
    return GeneScores(signed, unsigned, peers)


def _sandwich_factor(scaled: Floats, measured: Floats, model_axes: Floats) -> float:
    """How much the model understates the contrast's variance, if some samples are noisier.

    It is the HC2 estimate over the usual one, pooled over genes, and never below 1. `scaled` has
    the genes' standardised residuals, and `measured` counts each sample's values.
    """
    mean_squares = np.einsum("ij,ij->j", scaled, scaled) / np.maximum(measured, 1)
    free = 1 - np.sum(model_axes**2, axis=1)
    pooled = max(mean_squares.sum() / free.sum(), TINY)
    # A sample that the model fits exactly, such as a group of one, says nothing of its noise.
    relative = np.where(free > 1e-8, mean_squares / pooled / np.maximum(free, 1e-8), 1)
    return max(float(model_axes[:, -1] ** 2 @ relative), 1)


def _directions(values: Floats, level: Floats, model_axes: Floats) -> Floats:
    """Random unit vectors over the samples that are orthogonal to the model.

    The random numbers go to the samples in the order of their distance from the mean sample, so
    that neither their names nor their order matter.
    """
    directions = np.empty((len(model_axes), DIRECTIONS))
    deviations = values - level[:, None]
    deviations[np.isnan(deviations)] = 0
    by_distance = np.argsort(np.einsum("ij,ij->j", deviations, deviations))
    directions[by_distance] = np.random.RandomState(1).normal(size=directions.shape)
    directions -= model_axes @ (model_axes.T @ directions)
    return directions / np.linalg.norm(directions, axis=0)


class Inflation:
    """Each set's variance inflation, shrunk towards what sets of its size and kind have here."""

    def __init__(self, members: sparse.csr_array, known: Known | None) -> None:
        if known and known.panel.shape[0] < FEWEST_IN_PANEL:
            known = None
        self._panel = known.panel if known else large_sets(abs(members))
        self._has_panel = self._panel.shape[0] >= FEWEST_IN_PANEL
        if self._has_panel:
            self._terms = _terms(self._panel, known.panel_inflation if known else None)
            own = _terms(members, known.inflation(members) if known else None)
            # A trend is not followed beyond the panel's range, but inflation grows with size.
            self._own_terms = np.clip(own, self._terms.min(axis=0), self._terms.max(axis=0))
            self._times_larger = np.exp(np.maximum(own[:, 1] - self._own_terms[:, 1], 0))

    def of(
        self, scores: Scores, members: sparse.csr_array, usual_correlation: float
    ) -> tuple[Floats, float]:
        """The inflation, which is at least 1, and its degrees of freedom."""

        def raw(members: sparse.csr_array) -> Floats:
            sums = members @ scores.null
            return np.vecdot(sums, sums) / sizes_of(members)

        if self._has_panel:
            gained, trend = fit_prior(raw(self._panel), scores.df, self._terms, MOST_SET_DF)
            prior, prior_df = np.exp(self._own_terms @ trend), float(gained)
            prior += np.maximum(prior - 1, 0) * (self._times_larger - 1)
        else:
            prior, prior_df = 1 + usual_correlation * (sizes_of(members) - 1), USUAL_DF
        df = prior_df + scores.df
        return np.maximum((prior_df * prior + scores.df * raw(members)) / df, 1), df


def _terms(members: sparse.csr_array, usual: Floats | None) -> Floats:
    """What the logarithm of a set's inflation is regressed on. `usual` is the reference's."""
    log_size = np.log(np.maximum(sizes_of(members), 1))
    log_usual = [] if usual is None else [np.log(usual)]
    return np.column_stack([np.ones(len(log_size)), log_size, log_size**2, *log_usual])


def with_samples(
    scores: GeneScores, members: sparse.csr_array, known: Known | None, inflations: Inflation
) -> Tested:
    size, plain, peers = sizes_of(members), abs(members), scores.peers
    trend = unsigned_trend(peers, known)
    signed = scores.signed.without(signed_trend(peers, known))
    unsigned = scores.unsigned.without(trend)

    sums, variance = members @ signed.values, plain @ trend.expected(signed.values**2)
    # The noise of z has a variance of 1, so what lies beyond that is real.
    dilution = np.maximum(variance / size, 1)
    inflation, df = inflations.of(signed, members, USUAL_CORRELATION)
    signed_p = one_way(sums, variance, inflation, dilution, df)

    # Squared scores correlate as the square of the scores' correlation.
    inflation, df = inflations.of(unsigned, plain, USUAL_UNSIGNED)
    inflation = 1 + UNSIGNED_MARGIN * (inflation - 1) / dilution**2
    variance = plain @ peers.mean(unsigned.values**2)
    return combined(
        signed_p, sums, either_way(plain @ unsigned.values, variance, inflation, size, df)
    )
