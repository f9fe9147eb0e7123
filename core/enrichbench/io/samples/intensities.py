"""Log intensities as instruments leave them: with unequal loading, and with gaps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.model import Bools, Dataset, Floats
from enrichbench.stats.observed import fit_observed

# The standard deviation, in log2, of the samples' overall levels beyond which they are centred.
# Normalised arrays and proteomes stay below 0.1. Half the loading in one group gives 0.5.
UNEQUAL_LOADING = 0.15
GENES_FOR_LEVELS = 5000
# What was not detected is put this many standard deviations below a sample's mean, as by Perseus.
DOWNSHIFT = 1.8


def centred(values: Floats, source: str, log: ImportLog) -> Floats:
    """Log values without differences in the samples' overall levels, if those are clear.

    A sample's level is the median of its deviations from the genes' means. Only the genes with
    fewest gaps count, since a faint sample lacks its low values and would otherwise look bright.
    """
    seen = np.sum(~np.isnan(values), axis=1)
    rows = np.flatnonzero(seen >= np.median(seen))
    some = values[rows[:: 1 + len(rows) // GENES_FOR_LEVELS]]
    deviations = some - np.nanmean(some, axis=1, keepdims=True)
    if np.isnan(deviations).all(axis=0).any():
        return values
    levels = np.nanmedian(deviations, axis=0)
    standard_error = 1.25 * np.nanstd(deviations - levels) / np.sqrt(len(some))
    if levels.std() <= max(UNEQUAL_LOADING, 3 * standard_error):
        return values
    log.facts["normalisation"] = "each sample was centred on its median deviation"
    log.notice(
        source,
        f"the samples' overall levels differ by up to {2 ** np.ptp(levels):.1f} times, as if they "
        "were never normalised, so each was centred. --no-centre leaves them as they are",
    )
    return values - (levels - levels.mean())


def with_absences_filled(
    data: Dataset, groups: Sequence[Bools], source: str, log: ImportLog
) -> Dataset:
    """Give a group low values for the genes that it lacks wholly and another group has twice.

    Such a gene has no fold change to fit, yet it is often the clearest change of all, as in a
    pull-down. `groups` marks the samples of each compared group. Other gaps are left alone.
    """
    if not data.matrix.has_gaps or not groups:
        return data
    seen = np.array([np.sum(~np.isnan(data.values[:, group]), axis=1) for group in groups])
    absent = (seen == 0) & (seen.max(axis=0) >= 2)
    if not absent.any():
        return data
    values = data.values.copy()
    low = np.nanmean(values, axis=0) - DOWNSHIFT * np.nanstd(values, axis=0)
    compared = np.any(groups, axis=0)
    for group, rows in zip(groups, absent, strict=True):
        # Absence must not come out higher than presence, however faint the gene is.
        faintest = np.nanmin(data.values[np.ix_(rows, compared)], axis=1, keepdims=True)
        values[np.ix_(rows, group)] = np.minimum(low[group], faintest)
    genes = data.genes[absent.any(axis=0)]
    log.facts["imputed"] = counted(len(genes), "gene")
    log.notice(
        source,
        f"{counted(len(genes), 'gene')} seen in one group and never in another got low values "
        f"there, as if too faint to detect: {listing(genes)}",
    )
    return replace(data, values=values)


def estimable_genes(data: Dataset, source: str, log: ImportLog) -> Dataset:
    """The genes whose observed values are enough to estimate the contrast and a variance."""
    if not data.matrix.has_gaps:
        return data
    fit, _ = fit_observed(data.values, data.design, data.design.tested)
    kept = np.isfinite(fit.unscaled)
    log.drop(source, data.genes[~kept], "too many missing values for the contrast")
    if kept.sum() < 2:
        raise EnrichbenchError(f"{source}: fewer than two genes have values in both groups")
    if len(gappy := data.genes[kept & np.isnan(data.values).any(axis=1)]):
        text = f"{counted(len(gappy), 'gene')} with missing values, fitted on what was observed"
        log.notice(source, f"{text}: {listing(gappy)}")
    return replace(data, genes=data.genes[kept], values=data.values[kept])
