"""Whether a table or ranking was cut, so that its genes are not all that were tested.

Genes that did not change scatter around zero, on both sides of it. Any way of keeping only the
interesting rows leaves a stretch empty where some of those genes should lie: around zero, or on one
side of it.
"""

from collections.abc import Iterable

import numpy as np

from enrichbench.io.gene_results.statistics import GeneResults
from enrichbench.model import Floats

# A stretch in which this many genes are to be expected is not empty by chance.
ENOUGH_TO_JUDGE = 20
# Even if a mere tenth of the genes are unchanged, a whole table is taken for a cut one this seldom.
UNCHANGED_SHARE, FALSE_ALARMS = 0.1, 1e-3
# People cut at various q-values, but whichever they choose, the p-values left are below this.
CLEAR_P = 0.01


def filtering(results: GeneResults) -> str:
    """What shows that rows were left out, or ''."""
    if results.cut:
        return results.cut
    table = results.table.drop(columns="level", errors="ignore").dropna()
    if len(table) and "listed" in table and table["listed"].all():
        return "every gene is significant"
    if len(table) < ENOUGH_TO_JUDGE:
        return f"it has only {len(table)} genes" if results.may_be_list else ""
    p = table["p"].to_numpy() if "p" in table else None
    signs = [] if p is None else [_no_large_pvalues(p)]
    for changes in (table[name].to_numpy() for name in ("effect", "t") if name in table):
        signs += [_one_side_ends_early(changes, p), _no_small_changes(changes)]
        if results.may_be_list:
            signs.append(_few_small_changes(changes))
    return next(filter(None, signs), "")


def filtering_across(side_by_side: Iterable[GeneResults]) -> str:
    """What shows that a table has only the genes that changed in any of its comparisons, or ''."""
    changed = [
        (table["listed"] | (table.get("p", 1) < CLEAR_P)).to_numpy()
        for table in (results.table for results in side_by_side)
        if "listed" in table
    ]
    is_cut = bool(changed) and np.any(changed, axis=0).all()
    return "every gene is significant in some comparison" if is_cut else ""


def _no_large_pvalues(p: Floats) -> str:
    # The p-values of unchanged genes are uniform, so the largest is rarely below this.
    bound = FALSE_ALARMS ** (1 / (UNCHANGED_SHARE * len(p)))
    return f"no p-value is above {p.max():.2g}" if p.max() <= np.clip(bound, 0.1, 0.95) else ""


def _no_small_changes(changes: Floats) -> str:
    # As many genes should lie below the smallest change as between it and twice that.
    sizes = np.unique(np.abs(changes))
    if sizes[0] > 0 and len(np.unique(changes[np.abs(changes) < 2 * sizes[0]])) >= ENOUGH_TO_JUDGE:
        return f"no change is smaller than {sizes[0]:.2g}"
    return ""


def _few_small_changes(changes: Floats) -> str:
    """Weaker evidence of the same, which is enough where the user may have meant a list."""
    # In a whole table, the smaller half of the changes is at least as dense near zero as elsewhere.
    sizes = np.unique(np.abs(changes))
    half = len(sizes) // 2
    if sizes[0] > 0 and (1 - sizes[0] / sizes[half]) ** half < FALSE_ALARMS:
        return f"no change is smaller than {sizes[0]:.2g}"
    return ""


def _one_side_ends_early(changes: Floats, p: Floats | None) -> str:
    """Cutting a table that is sorted by the signed change takes away the far end of one side."""
    is_rising = np.sum(changes > 0) > np.sum(changes < 0)
    rarer = changes < 0 if is_rising else changes > 0
    direction = "down" if is_rising else "up"
    if not rarer.any():
        return "all its changes have one sign"
    if p is not None:
        # Unchanged genes go each way equally often, and half of them have p > 0.5.
        unchanged = max(rarer.sum(), 2 * np.sum(p[~rarer] > 0.5))
        least = p[rarer].min()
        is_reached = np.sum(p[~rarer] < least) >= ENOUGH_TO_JUDGE
        if least > 0.1 and is_reached and (1 - least) ** unchanged < FALSE_ALARMS**2:
            return f"no gene that goes {direction} has a p-value below {least:.2g}"
        return ""
    # A whole ranking thins out towards its end, so its last stretch holds few genes.
    sizes = np.abs(changes[rarer])
    is_abrupt = np.sum(sizes > 0.8 * sizes.max()) >= max(0.1 * len(sizes), ENOUGH_TO_JUDGE)
    if is_abrupt and np.sum(np.abs(changes) > sizes.max()) > len(sizes) / 2:
        return f"the scores that go {direction} end abruptly at {sizes.max():.2g}"
    return ""
