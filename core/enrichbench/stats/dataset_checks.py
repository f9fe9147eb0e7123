"""Whether a dataset has a signal, and whether its samples sit with their own group."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from enrichbench.model import ALPHA, Bools, Dataset, Floats, Ints
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.counts import LogCounts, normalised_library
from enrichbench.stats.linear import Regression, t_ratio
from enrichbench.stats.moderation import moderate
from enrichbench.stats.ranks import average_ranks

LEVELS = {"de_genes": 0.05, "de_genes_q10": 0.1, "de_genes_q20": 0.2}
VARIABLE_GENES = 1000
NORMALISING_GENES = 2000
SMALLEST_GROUP = 3
FAR_ALONG = 0.75
OUTLYING_DEVIATIONS = 3
MAD_TO_DEVIATION = 1.4826


def dataset_checks(dataset: Dataset) -> tuple[dict[str, Any], pd.DataFrame]:
    """The numbers of DE genes at q < 0.05, 0.1 and 0.2, and the samples to look at again.

    A flagged sample's `position` is 0 at the median of its own group and 1 at that of the other.
    It is flagged if it is nearer the other group's centre, more than three quarters of the way
    across, and an outlier of its own group. Nothing is flagged unless the groups are apart:
    `separation_p` is a rank-sum test of whether cases lean more to the cases' centre than controls
    do. It is a screen, not an exact test. Genes are tested by limma, with a trend for counts.
    """
    groups, expression = dataset.design.groups, _log_expression(dataset)
    position = np.full(len(groups), np.nan)
    flagged, separation = np.zeros(len(groups), dtype=bool), np.nan
    if min(groups.sum(), (~groups).sum()) >= SMALLEST_GROUP:
        lean = _lean(_squared_distances(expression), groups, dataset.design.blocks)
        separation = _separation(lean, groups)
        position, outlying = _positions(lean, groups)
        astray = ((lean > 0) != groups) & (position > FAR_ALONG) & outlying
        flagged = astray & (separation < ALPHA)
    q = benjamini_hochberg(_gene_p_values(expression, dataset))
    summary = {
        **{name: int(np.sum(q < level)) for name, level in LEVELS.items()},
        "separation_p": separation,
        "flagged_samples": int(flagged.sum()),
    }
    samples = {
        "dataset": dataset.id,
        "sample": dataset.samples,
        "group": np.where(groups, "case", "control"),
        "position": position,
    }
    return summary, pd.DataFrame(samples)[flagged].reset_index(drop=True)


def _log_expression(dataset: Dataset) -> Floats:
    if dataset.scale != "counts":
        return dataset.values
    # TMM on every gene would take several times as long as the checks, so it sees only some.
    some = dataset.values[:: max(1, len(dataset.genes) // NORMALISING_GENES)]
    if not some.any(axis=0).all():
        some = dataset.values
    library = normalised_library(some) * dataset.values.sum() / some.sum()
    return LogCounts.of(dataset.values, library).values


def _gene_p_values(expression: Floats, dataset: Dataset) -> Floats:
    fit = Regression(expression, dataset.design).fit_one(dataset.design.tested)
    return moderate(fit, expression.mean(axis=1) if dataset.scale == "counts" else None).p


def _squared_distances(expression: Floats) -> Floats:
    """Squared distances between samples over the most variable genes, chosen without the labels."""
    levelled = expression - np.median(expression, axis=0)
    variable = levelled[np.argsort(-levelled.var(axis=1), kind="stable")[:VARIABLE_GENES]]
    variable -= variable.mean(axis=1, keepdims=True)
    products = variable.T @ variable
    lengths = np.diag(products)
    return lengths[:, None] + lengths - 2 * products


def _lean(distances: Floats, groups: Bools, blocks: Ints) -> Floats:
    """How much nearer each sample is to the cases' centre than to the controls'.

    The centres are computed without the sample. In a pair they are also computed without its
    partner, whose label would reveal the sample's own.
    """
    paired = (blocks[:, None] == blocks) & (np.bincount(blocks)[blocks] == 2)
    others = ~(paired | np.eye(len(groups), dtype=bool))

    def to_centre(group: Bools) -> Floats:
        members = (others & group).astype(float)
        sums, n = members @ distances, members.sum(axis=1)
        # The mean squared distance to a group's members includes their own scatter. An unbiased
        # estimate of it is subtracted, so that neither a tight nor a large group is favoured.
        scatter = np.sum(sums * members, axis=1) / (2 * n * (n - 1))
        return np.diag(sums) / n - scatter

    return to_centre(~groups) - to_centre(groups)


def _separation(lean: Floats, groups: Bools) -> float:
    """Wilcoxon's one-sided p-value, by the normal approximation, that cases lean further."""
    n1, n0 = groups.sum(), (~groups).sum()
    excess = average_ranks(lean)[groups].sum() - n1 * (n1 + n0 + 1) / 2
    return float(special.ndtr(-(excess - 0.5) / np.sqrt(n1 * n0 * (n1 + n0 + 1) / 12)))


def _positions(lean: Floats, groups: Bools) -> tuple[Floats, Bools]:
    """Each sample's place between the groups' medians, and whether it is far from its own."""
    position, outlying = np.empty(len(lean)), np.empty(len(lean), dtype=bool)
    for sample, is_case in enumerate(groups):
        towards_other = -lean if is_case else lean
        own = towards_other[(groups == is_case) & (np.arange(len(lean)) != sample)]
        centre = np.median(own)
        gap = np.median(towards_other[groups != is_case]) - centre
        away = towards_other[sample] - centre
        position[sample] = t_ratio(away, gap) if gap > 0 else np.nan
        deviation = MAD_TO_DEVIATION * np.median(np.abs(own - centre))
        outlying[sample] = away > OUTLYING_DEVIATIONS * deviation
    return position, outlying
