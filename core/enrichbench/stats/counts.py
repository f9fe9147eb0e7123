"""Counts: TMM normalisation (Robinson and Oshlack 2010) and voom weights (Law et al. 2014)."""

from typing import NamedTuple

import numpy as np

from enrichbench.model import Bools, Floats, Labels
from enrichbench.stats.linear import Regression, residualise
from enrichbench.stats.lowess import lowess

RATIO_TRIM = 0.3
ABUNDANCE_TRIM = 0.05


def tmm_factors(counts: Floats) -> Floats:
    """Each sample's scaling factor; their geometric mean is 1."""
    library = counts.sum(axis=0)
    samples = np.ascontiguousarray(counts.T)
    quartile = np.array([np.quantile(sample, 0.75) for sample in samples]) / library
    # The reference sample has the most typical upper quartile or, in sparse data, the most reads.
    if np.median(quartile) > 0:
        reference = np.argmin(np.abs(quartile - quartile.mean()))
    else:
        reference = np.argmax(np.sqrt(counts).sum(axis=0))
    logs = np.array([_trimmed_log_ratio(sample, samples[reference]) for sample in samples])
    return 2 ** (logs - logs.mean())


def normalised_library(counts: Floats) -> Floats:
    """Each sample's total count, times its TMM factor."""
    return counts.sum(axis=0) * tmm_factors(counts)


def _trimmed_log_ratio(sample: Floats, reference: Floats) -> float:
    """The precision-weighted mean log2 ratio, without genes of extreme ratio or abundance."""
    both = (sample > 0) & (reference > 0)
    x, y = sample[both] / sample.sum(), reference[both] / reference.sum()
    log_ratio = np.log2(x / y)
    kept = _middle(log_ratio, RATIO_TRIM) & _middle((np.log2(x) + np.log2(y)) / 2, ABUNDANCE_TRIM)
    if not kept.any() or np.abs(log_ratio).max() < 1e-6:
        return 0.0
    variance = (1 / x - 1) / sample.sum() + (1 / y - 1) / reference.sum()
    return float(np.average(log_ratio[kept], weights=1 / variance[kept]))


def _middle(values: Floats, trim: float) -> Bools:
    """Which values are left when the share `trim` is cut from each end, by average rank."""
    if not len(values):
        return np.zeros(0, dtype=bool)
    dropped, ordered = int(trim * len(values)), np.sort(values)
    low, high = ends = ordered[[dropped, -1 - dropped]]
    # Only ties with the two end values are in doubt, so only their ranks are computed.
    ranks = (ordered.searchsorted(ends) + ordered.searchsorted(ends, side="right") + 1) / 2
    above = values >= low if ranks[0] >= dropped + 1 else values > low
    below = values <= high if ranks[1] <= len(values) - dropped else values < high
    return above & below


class LogCounts(NamedTuple):
    """Log2 counts per million, and the normalised library sizes behind them."""

    values: Floats
    library: Floats

    @classmethod
    def of(cls, counts: Floats, library: Floats) -> "LogCounts":
        return cls(np.log2((counts + 0.5) / (library + 1) * 1e6), library)

    @property
    def offset(self) -> Floats:
        """What turns a sample's log2 counts per million back into log2 counts."""
        return np.log2((self.library + 1) / 1e6)


class VarianceTrend(NamedTuple):
    """voom's curve of the square root of the standard deviation against log2 count."""

    log_count: Floats
    root_sd: Floats


def variance_trend(data: LogCounts, regression: Regression, labels: Labels) -> VarianceTrend:
    """Fit voom's curve to the genes' residual variances under one labelling."""
    root_sd = regression.fit_one(labels).variance ** 0.25
    log_count = data.values.mean(axis=1) + data.offset.mean()
    return VarianceTrend(*lowess(log_count, root_sd, span=0.5))


def voom_weights(
    data: LogCounts, regression: Regression, labels: Labels, trend: VarianceTrend
) -> Floats:
    """The inverse of the variance that the trend predicts for each observation."""
    contrast = residualise(labels.astype(float), regression.design)
    effect = regression.fit_one(labels).effect[:, None]
    fitted = data.values - regression.centred + effect * contrast
    variance = np.square(np.square(np.interp(fitted + data.offset, *trend)))
    return 1 / np.maximum(variance, 1e-24)
