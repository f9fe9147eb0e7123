"""Which columns of a table hold the change, the statistic and the p-values of each comparison.

The user's word comes first. Otherwise a column must have the values that its role calls for, and
headings choose among those that do. Where no heading is known, the columns are told by how they go
together: the larger a gene's change, the smaller its p-value.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast, get_args

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.columns import sampled_columns
from enrichbench.io.gene_results.headings import Meaning, Role, meanings_of
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import MISSING, is_number, read_numbers
from enrichbench.io.roles import (
    column_labels,
    find_column,
    its_columns,
    pasteable,
    require_known_roles,
)
from enrichbench.io.tables import source_of
from enrichbench.model import Floats

ROLES: tuple[Role, ...] = get_args(Role)
SIGNED: tuple[Role, ...] = ("effect", "statistic")
DESCRIPTIONS = {
    "effect": "the change",
    "statistic": "the statistic",
    "p": "the p-value",
    "q": "the adjusted p-value",
    "mean": "the mean expression",
}
SYNONYMS = {"t": "statistic", "stat": "statistic", "score": "statistic", "gene": "id"}
BASES = {"natural log": np.e, "log2": 2.0, "log10": 10.0}
# Concordances. Two forms of one quantity have about the first, as do a statistic and its p-value.
# A change and its p-value have at least the second, however the genes' variances differ.
SAME_QUANTITY, RELATED = 0.7, 0.25
# Rounding alone keeps a concordance below 1.
SAME_ORDER = 0.99
# With fewer rows, unrelated columns could be concordant by chance.
FEWEST_ROWS = 20


@dataclass(frozen=True, eq=False)
class NumericColumn:
    """A column of numbers. Its name is its number, counted from 1, where it has no heading."""

    table: pd.DataFrame
    position: int
    meaning: Meaning | None

    @property
    def name(self) -> str:
        return column_labels(list(self.table.columns))[self.position]

    @property
    def label(self) -> str:
        return self.meaning.label if self.meaning else ""

    @cached_property
    def values(self) -> Floats:
        cells = self.table.iloc[:, [self.position]].set_axis([self.name], axis=1)
        return read_numbers(cells)[:, 0]

    @cached_property
    def is_readable(self) -> bool:
        """Whether every cell is a number. A column that has no role need not be."""
        try:
            return self.values is not None
        except EnrichbenchError:
            return False

    @property
    def has_both_signs(self) -> bool:
        return bool(np.any(self.values < 0) and np.any(self.values > 0))

    @property
    def lies_around_one(self) -> bool:
        """Whether the values could be ratios: some are above 1, and a fair share below."""
        return bool(np.mean(self.values < 1) > 0.1 and np.mean(self.values > 1) > 0.1)

    @cached_property
    def probabilities(self) -> Floats:
        """The values as p-values, which some programs give as minus their logarithm."""
        base = self.base_of_logged_p
        return self.values if base is None else base ** -np.abs(self.values)

    @property
    def base_of_logged_p(self) -> float | None:
        """The base of the logarithm, if the heading is that of logged p-values."""
        is_test = self.meaning is not None and self.meaning.role in ("p", "q")
        return BASES.get(self.meaning.unit) if self.meaning and is_test else None

    @property
    def holds_probabilities(self) -> bool:
        return not np.any((self.probabilities < 0) | (self.probabilities > 1))


RoleColumns = dict[Role, NumericColumn]


def numeric_columns(table: pd.DataFrame) -> list[NumericColumn]:
    """The columns that are meant to hold numbers.

    A column of changes counts even if half its cells, the negative ones, are written in a way that
    is not understood. It is then reported, and not passed over.
    """
    columns, meanings = [], meanings_of(list(table.columns))
    for position, cells in enumerate(sampled_columns(table)):
        given = [cell for cell in cells if cell.lower() not in MISSING]
        if 4 * sum(map(is_number, given)) > len(given):
            columns.append(_column(table, position, meanings[position]))
    return columns


def _column(table: pd.DataFrame, position: int, meaning: Meaning | None) -> NumericColumn:
    column = NumericColumn(table, position, meaning)
    if meaning and column.base_of_logged_p and column.is_readable and column.has_both_signs:
        # The logarithm of a p-value has one sign, so these were given the sign of the change.
        score = replace(meaning, role="statistic", word="score", unit="as it is")
        return NumericColumn(table, position, score)
    return column


def checked_roles(columns: Mapping[str, str]) -> dict[str, str]:
    """The user's choice of columns, under the usual name of each role."""
    chosen = {SYNONYMS.get(role, role): name for role, name in columns.items()}
    require_known_roles(chosen, ["id", *ROLES], "--columns")
    return chosen


def named_column(table: pd.DataFrame, name: str) -> NumericColumn:
    names = list(table.columns)
    position = find_column(names, name, source_of(table))
    return _column(table, position, meanings_of(names)[position])


def option_for(role: Role, column: NumericColumn, more: str = "") -> str:
    """The option that gives a column a role, ready to be pasted into a shell."""
    return pasteable(f"--columns {role}={column.name}{more}")


def concordance(one: Floats, other: Floats) -> float:
    """Goodman and Kruskal's gamma on a few hundred rows: 1 if the two rise together, ties aside."""
    rows = np.flatnonzero(np.isfinite(one) & np.isfinite(other))
    rows = rows[:: 1 + len(rows) // 300]
    agreement = np.sign(one[rows, None] - one[rows]) * np.sign(other[rows, None] - other[rows])
    return float(agreement.sum() / max(np.abs(agreement).sum(), 1))


def find_roles(
    numeric: list[NumericColumn], chosen: RoleColumns, log: ImportLog
) -> dict[str, RoleColumns]:
    """The columns of each comparison, by its label. A table with a single one has the label ''."""
    taken = {column.position for column in chosen.values()}
    free = [column for column in numeric if column.position not in taken]
    groups = _labelled_comparisons([*chosen.values(), *free])
    if len(groups) > 1 and not chosen:
        return {label or "first": _by_heading(own, {}, log) for label, own in groups.items()}
    # A column that the user chose takes the others of its comparison along.
    wanted = {column.label for column in chosen.values()}.intersection(groups) or set(groups)
    fitting = [
        column
        for column in free
        if column.meaning
        and (column.label in wanted or column.label not in groups)
        # A lone letter within a longer heading is a role only among the rest of its comparison.
        and (column.label in ("", *groups) or len(column.meaning.word) > 1)
    ]
    roles = _by_heading(fitting, chosen, log)
    unused = [x for x in free if x.meaning is None or _is_doubtful_test(x, roles)]
    return {"": _by_values(unused, roles, log)}


def _is_doubtful_test(column: NumericColumn, roles: RoleColumns) -> bool:
    """Whether an unused column has a heading such as `nominal p`, which its values must confirm."""
    meaning = cast(Meaning, column.meaning)
    return meaning.role == "p" and not meaning.distinctive and column not in roles.values()


def _can_hold(column: NumericColumn) -> bool:
    """Whether a column's values allow the role of its heading.

    A plain `pvalue` passes whatever it holds, so that a faulty cell is reported as such.
    """
    meaning = cast(Meaning, column.meaning)
    if meaning.role in ("p", "q"):
        return (meaning.distinctive and not meaning.label) or column.holds_probabilities
    if meaning.role == "statistic":
        # F statistics and likelihood ratios have no sign.
        return column.has_both_signs
    if meaning.distinctive or not meaning.label:
        return True
    return column.has_both_signs or (meaning.unit == "ratio" and column.lies_around_one)


def _labelled_comparisons(columns: Iterable[NumericColumn]) -> dict[str, list[NumericColumn]]:
    """The groups of columns that share a label, and are enough for a comparison of their own."""
    groups = defaultdict(list)
    for column in columns:
        if column.meaning and column.meaning.role != "mean" and _can_hold(column):
            groups[column.label].append(column)

    def roles_in(group: Iterable[NumericColumn]) -> set[Role]:
        return {column.meaning.role for column in group if column.meaning}

    has_tests = any(roles_in(group) & {"p", "q"} for group in groups.values())

    def is_comparison(group: list[NumericColumn]) -> bool:
        roles = roles_in(group)
        is_whole = bool(roles.intersection(SIGNED)) and (bool(roles & {"p", "q"}) or not has_tests)
        return is_whole and any(column.meaning and column.meaning.distinctive for column in group)

    return {label: group for label, group in groups.items() if is_comparison(group)}


def _by_heading(columns: list[NumericColumn], chosen: RoleColumns, log: ImportLog) -> RoleColumns:
    def preference(column: NumericColumn) -> tuple[int, bool]:
        meaning = cast(Meaning, column.meaning)
        return meaning.preference, bool(meaning.label)

    roles = dict(chosen)
    for role in (role for role in ROLES if role not in chosen):
        fitting = [x for x in columns if x.meaning and x.meaning.role == role and _can_hold(x)]
        if not fitting:
            continue
        first, *others = sorted(fitting, key=preference)
        roles[role] = first
        for rival in others:
            if role != "mean" and preference(rival) == preference(first):
                _require_agreement(role, first, rival, log)
    return roles


def _require_agreement(
    role: Role, first: NumericColumn, rival: NumericColumn, log: ImportLog
) -> None:
    source = source_of(first.table)
    both = f"the columns {first.name} and {rival.name} could both be {DESCRIPTIONS[role]}"
    if concordance(first.probabilities, rival.probabilities) < SAME_QUANTITY:
        raise EnrichbenchError(
            f"{source}: {both}, and they disagree; choose one with {option_for(role, first)} or "
            f"{option_for(role, rival)}. {its_columns(list(first.table.columns))}"
        )
    remedy = f"for the other, give {option_for(role, rival)}"
    log.notice(source, f"{both}. They agree, and {first.name} was used; {remedy}")


def _by_values(unused: list[NumericColumn], known: RoleColumns, log: ImportLog) -> RoleColumns:
    """Add the p-value and the change, where no heading names them but the values leave no doubt."""
    if not unused or len(unused[0].table) < FEWEST_ROWS:
        return known
    roles = dict(known)
    directed = [roles[role] for role in SIGNED if role in roles]
    if directed and "p" in roles:
        return roles
    unused = [column for column in unused if column.is_readable]
    signed = [column for column in unused if column.has_both_signs]
    if "q" in roles and "p" not in roles:
        roles |= _unadjusted_among(unused, roles["q"])
    elif "p" not in roles:
        roles |= _tests_among(unused, directed or signed)
    test = roles.get("p") or roles.get("q")
    if test and not directed:
        strength = {column: _strength(column, test) for column in signed}
        ordered = sorted((x for x in signed if strength[x] > RELATED), key=strength.__getitem__)
        # A statistic orders the genes as their p-values do, and a change only roughly.
        if len(ordered) == 1:
            roles["statistic" if strength[ordered[0]] > SAME_ORDER else "effect"] = ordered[0]
        elif len(ordered) == 2 and concordance(*(x.values for x in ordered)) > SAME_QUANTITY:
            roles["effect"], roles["statistic"] = ordered
    if guessed := {role: column for role, column in roles.items() if role not in known}:
        found = listing(f"column {x.name} as {DESCRIPTIONS[role]}" for role, x in guessed.items())
        text = f"going by their values, it was read with {found}; --columns can say otherwise"
        log.notice(source_of(unused[0].table), text)
    return roles


def _strength(signed: NumericColumn, test: NumericColumn) -> float:
    return concordance(np.abs(signed.values), -test.probabilities)


def _unadjusted_among(columns: list[NumericColumn], q: NumericColumn) -> RoleColumns:
    """The p-values that `q` was made from: they are in its order, and smaller."""
    for column in columns:
        p = column.probabilities
        is_smaller = column.holds_probabilities and np.nanmean(p) < np.nanmean(q.probabilities)
        if is_smaller and concordance(p, q.probabilities) > SAME_ORDER:
            return {"p": column}
    return {}


def _tests_among(columns: list[NumericColumn], signed: list[NumericColumn]) -> RoleColumns:
    """The p-value and any adjusted one: probabilities that fall as a signed column grows."""
    fitting = [
        column
        for column in columns
        if column.holds_probabilities and any(_strength(x, column) > RELATED for x in signed)
    ]
    fitting.sort(key=lambda column: np.nanmean(column.values))
    if len(fitting) == 1:
        return {"p": fitting[0]}
    if len(fitting) == 2 and concordance(fitting[0].values, fitting[1].values) > SAME_ORDER:
        return {"p": fitting[0], "q": fitting[1]}
    return {}
