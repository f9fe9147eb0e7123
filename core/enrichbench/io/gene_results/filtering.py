"""Signs that a table or ranking was cut, so that its genes are not all that were tested."""

import numpy as np

from enrichbench.io.gene_results.statistics import GeneResults

# Among this many genes some p-value is large, and changes are of both signs and any size.
ENOUGH_TO_JUDGE = 20
# Even if a mere tenth of the genes are unchanged, a whole table shows a sign this seldom.
UNCHANGED_SHARE, FALSE_ALARMS = 0.1, 1e-3


def filtering(results: GeneResults) -> str:
    """What shows that rows were left out, or ''."""
    table = results.table.dropna()
    if len(table) and "listed" in table and table["listed"].all():
        return "every gene is significant"
    if len(table) < ENOUGH_TO_JUDGE:
        return ""
    if "p" in table:
        expected = FALSE_ALARMS ** (1 / (UNCHANGED_SHARE * len(table)))
        if (largest := table["p"].max()) <= np.clip(expected, 0.1, 0.95):
            return f"no p-value is above {largest:.2g}"
    for changes in (table[name] for name in ("effect", "t") if name in table):
        if (changes >= 0).all() or (changes <= 0).all():
            return "all its changes have one sign"
        # Unfiltered, about one gene lies between the smallest change and twice that.
        least = changes.abs().min()
        if least > 0 and changes[changes.abs() < 2 * least].nunique() >= ENOUGH_TO_JUDGE:
            return f"no change is smaller than {least:.2g}"
    return ""
