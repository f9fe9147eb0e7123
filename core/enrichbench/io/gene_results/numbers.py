"""From the columns of one comparison to each gene's log2 change, signed score and p-value."""

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted
from enrichbench.io.gene_ids.columns import sampled_columns
from enrichbench.io.gene_results.layouts import ResultsLayout
from enrichbench.io.gene_results.roles import (
    BASES,
    RELATED,
    NumericColumn,
    RoleColumns,
    concordance,
    named_column,
    option_for,
)
from enrichbench.io.import_log import ImportLog
from enrichbench.io.roles import column_labels
from enrichbench.io.tables import as_text, heading, place, source_of
from enrichbench.model import ALPHA, Bools, Floats
from enrichbench.model.pvalues import benjamini_hochberg

# In a ranking, more zeros than this stand for genes that were not tested.
FEW_ZEROS, FEW_ZEROS_SHARE = 10, 0.05
# Of the genes with the largest statistics, at least this share has a change of the same sign.
AGREEING_SHARE = 0.7
DIRECTIONS = {"up": 1, "upregulated": 1, "down": -1, "downregulated": -1}
LARGEST_MEANT = 1e300
SMALLEST_P = np.finfo(float).tiny


def gene_numbers(
    table: pd.DataFrame, roles: RoleColumns, layout: ResultsLayout, log: ImportLog
) -> pd.DataFrame:
    """Those of `effect`, `t`, `p`, `listed` and `level` that the table gives or implies.

    An untested gene's values are NaN.
    """
    source = source_of(table)
    effect = _log2_changes(roles["effect"], log) if "effect" in roles else None
    t = _with_infinities(roles["statistic"].values) if "statistic" in roles else None
    scores = effect if t is None else t
    p = _pvalues(roles["p"], scores, log) if "p" in roles else None
    q = _pvalues(roles["q"], scores, log) if "q" in roles else None
    signs = None if effect is None else np.sign(effect)
    has_no_signs = t is None and (effect is None or not np.any(effect < 0))
    if layout.falls and p is None:
        p, q, signs = _two_sided(table, layout, log)
    elif has_no_signs and (signs_stated := _stated_signs(table, log)) is not None:
        signs, effect = signs_stated, None if effect is None else signs_stated * effect
    if effect is not None and t is not None:
        t = _with_signs_of(effect, t, roles, log)
    if t is None and signs is not None and p is not None:
        from scipy import special

        t = -signs * special.ndtri(np.maximum(p / 2, SMALLEST_P))
        log.notice(source, "genes are scored by the z of their p-value, signed as the change")
    elif t is None:
        t = effect

    given = {"effect": effect, "t": t, "p": p, "q": q}
    numbers = pd.DataFrame({name: values for name, values in given.items() if values is not None})
    numbers[_untested(table, numbers, layout)] = np.nan
    if "q" in numbers or "p" in numbers:
        numbers["listed"] = _adjusted(numbers, source, log) < ALPHA
        log.facts["list"] = f"q < {ALPHA}"
    if "p" in numbers:
        numbers["p"] = numbers["p"].clip(lower=SMALLEST_P)
    if "mean" in roles:
        numbers["level"] = roles["mean"].values
    return numbers.drop(columns="q", errors="ignore")


def _with_infinities(values: Floats) -> Floats:
    """Old versions of Cuffdiff write infinity as the largest number that there is."""
    return np.where(np.abs(values) > LARGEST_MEANT, np.copysign(np.inf, values), values)


def _stated_signs(table: pd.DataFrame, log: ImportLog) -> Floats | None:
    """The signs in a column that says up or down of each gene, if there is one."""
    for position, cells in enumerate(sampled_columns(table)):
        words = set(map(heading, cells)) - {""}
        if len(words) == 2 and words <= DIRECTIONS.keys():
            name = column_labels(list(table.columns))[position]
            log.notice(source_of(table), f"each gene's direction is from column {name}")
            cells = list(as_text(table.iloc[:, position]))
            return np.array([DIRECTIONS.get(heading(cell), np.nan) for cell in cells], dtype=float)
    return None


def _pvalues(column: NumericColumn, scores: Floats | None, log: ImportLog) -> Floats:
    """A column's p-values. They are -log10 p if they start at 0, pass 1 and grow with `scores`."""
    values = column.probabilities
    may_be_logged = np.mean(values > 1) > 0.05 and 0 <= np.nanmin(values) < 0.02
    if may_be_logged and scores is not None and concordance(values, np.abs(scores)) > RELATED:
        text = f"the values in column {column.name} go above 1, so they were read as -log10 p"
        log.notice(source_of(column.table), text)
        return 10**-values
    return _probabilities(column)


def _probabilities(column: NumericColumn) -> Floats:
    values, table = column.probabilities, column.table
    if len(wrong := np.flatnonzero((values < 0) | (values > 1))):
        raise EnrichbenchError(
            f"{source_of(table)}, {place(table, table.index[wrong[0]])}: {values[wrong[0]]:g} in "
            f"column {column.name} is not between 0 and 1"
        )
    return values


def _log2_changes(column: NumericColumn, log: ImportLog) -> Floats:
    values, meaning = _with_infinities(column.values), column.meaning
    unit = meaning.unit if meaning and meaning.role == "effect" else None
    if unit in BASES:
        return values * np.log2(BASES[unit])
    if unit == "as it is":
        return values
    # A halving may be written 0.5 or -2. Only logarithms lie between -1 and 0.
    is_logged = np.any(values < 0) and np.any(np.abs(values[values != 0]) < 1)
    if is_logged or not (unit == "ratio" or column.lies_around_one):
        return values
    text = f"the changes in column {column.name} are ratios, so their log2 was taken"
    log.notice(source_of(column.table), text)
    with np.errstate(divide="ignore"):
        return np.where(values < 0, -1, 1) * np.log2(np.abs(values))


def _two_sided(
    table: pd.DataFrame, layout: ResultsLayout, log: ImportLog
) -> tuple[Floats, Floats, Floats]:
    """The p-value, q-value and sign of each gene, from a test for a fall and one for a rise."""
    (p_fall, q_fall), (p_rise, q_rise) = (
        [_probabilities(named_column(table, name)) for name in names]
        for names in (layout.falls, layout.rises)
    )
    text = f"{layout.program}'s two one-sided tests were joined, by doubling the smaller p-value"
    log.notice(source_of(table), text)
    p = np.minimum(2 * np.minimum(p_fall, p_rise), 1)
    return p, np.minimum(q_fall, q_rise), np.sign(p_fall - p_rise)


def _with_signs_of(effect: Floats, t: Floats, roles: RoleColumns, log: ImportLog) -> Floats:
    """The statistic, turned round if it counts the other way than the change does.

    Only the strongest genes are compared, as the signs of the others are noise. Where a change is
    infinite no statistic was computed, so its sign shows nothing.
    """
    known = np.flatnonzero(np.isfinite(effect) & np.isfinite(t) & (effect != 0) & (t != 0))
    strongest = known[np.argsort(np.abs(t[known]))[len(known) * 3 // 4 :]]
    agreeing = np.sum(np.sign(effect[strongest]) == np.sign(t[strongest]))
    if agreeing >= AGREEING_SHARE * len(strongest):
        return t
    change, statistic = roles["effect"], roles["statistic"]
    source, both = source_of(change.table), f"{statistic.name} and {change.name}"
    if agreeing > (1 - AGREEING_SHARE) * len(strongest):
        raise EnrichbenchError(
            f"{source}: the signs of {both} are unrelated, so they are not of one comparison; to "
            f"go by the change alone, give {option_for('effect', change, ',statistic=none')}"
        )
    log.notice(source, f"{both} mostly have opposite signs; the sign of {change.name} was used")
    return np.where(np.isinf(effect), np.copysign(t, effect), -t)


def _untested(table: pd.DataFrame, numbers: pd.DataFrame, layout: ResultsLayout) -> Bools:
    """The rows that a program keeps though it had nothing to test."""
    untested = np.zeros(len(table), dtype=bool)
    for name, words in layout.untested.items():
        untested |= table.iloc[:, named_column(table, name).position].isin(words).to_numpy()
    if "p" in numbers and "effect" in numbers:
        untested |= ((numbers["p"] == 1) & (numbers["effect"] == 0)).to_numpy()
    if "p" not in numbers and "q" not in numbers:
        zeros = (numbers["t"] == 0).to_numpy()
        if zeros.sum() > max(FEW_ZEROS, FEW_ZEROS_SHARE * len(zeros)):
            untested |= zeros
    return untested


def _adjusted(numbers: pd.DataFrame, source: str, log: ImportLog) -> Floats:
    if "q" not in numbers:
        log.notice(source, "it has no adjusted p-values; Benjamini-Hochberg's were used")
        return benjamini_hochberg(numbers["p"].to_numpy())
    if "p" in numbers and (unadjusted := (numbers["q"].isna() & numbers["p"].notna()).sum()):
        text = f"{counted(unadjusted, 'gene')} with a p-value but no adjusted one"
        log.notice(source, f"{text}: kept in the background, and not in the list")
    return numbers["q"].to_numpy()
