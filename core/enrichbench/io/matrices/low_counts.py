"""Leaving out genes with too few reads to test (Chen, Lun and Smyth 2016)."""

from collections import Counter
from dataclasses import replace

import numpy as np

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.import_log import ImportLog
from enrichbench.model import Bools, Dataset, Floats

LEAST_COUNT, LEAST_TOTAL = 10, 15
# Beyond this many samples in a group, only a share of the further ones need the count.
LARGE_GROUP, SHARE_BEYOND = 10, 0.7
ROUNDING = 1e-14
REASON = "too few counts"


def enough_counts(counts: Floats, smallest_group: float) -> Bools:
    """edgeR's `filterByExpr` rule for groups.

    It asks how many samples reach the count and never which, so every relabelling of the samples
    keeps the same genes, and a permutation test stays valid.
    """
    library = counts.sum(axis=0)
    needed = min(smallest_group, LARGE_GROUP + SHARE_BEYOND * (smallest_group - LARGE_GROUP))
    reaching = np.sum(counts * np.median(library) >= LEAST_COUNT * library, axis=1)
    return (reaching >= needed - ROUNDING) & (counts.sum(axis=1) >= LEAST_TOTAL - ROUNDING)


def without_low_counts(
    dataset: Dataset, source: str, log: ImportLog, model: Floats | None = None
) -> Dataset:
    """The dataset without the genes that have too few counts. Log values are left as they are.

    Under a `model` matrix, the smallest group's size is one over the largest leverage, as in edgeR.
    """
    if dataset.scale != "counts":
        return dataset
    if model is None:
        smallest = np.bincount(dataset.design.groups).min()
    else:
        smallest = round(1 / np.einsum("ij,ji->i", model, np.linalg.pinv(model)).max(), 9)
    kept = enough_counts(dataset.values, smallest)
    values = dataset.values[kept]
    if len(values) < 2 or not values.any(axis=0).all():
        raise EnrichbenchError(
            f"{source}: too few genes have {LEAST_COUNT} counts to leave every sample some. If the "
            "values are counts, --no-filter-counts keeps all genes; if not, declare their scale"
        )
    # This is routine, so it is logged without a notice.
    log.dropped += Counter({REASON: int(np.sum(~kept))})
    return replace(dataset, genes=dataset.genes[kept], values=values)
