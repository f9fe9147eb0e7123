"""Which columns of a table of sets hold the set, the gene, the sign, the weight and the title.

The user's word comes first, then the layouts of known programs. The rest is guessed from the
values, with the headings to choose among columns that could serve.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.columns import (
    KnownGenes,
    fitting_columns,
    gene_column,
    sampled_columns,
)
from enrichbench.io.gene_ids.ids import NO_ID, is_date, is_id_heading
from enrichbench.io.numbers import mostly_numbers
from enrichbench.io.roles import column_labels, find_column, its_columns, pasteable
from enrichbench.io.sets.signs import are_signs
from enrichbench.io.tables import heading, source_of

ROLES = ("set", "gene", "sign", "weight", "title")
# Layouts whose headings would mislead, each with the headings of its roles.
KNOWN_LAYOUTS = {
    "OmniPath": {"set": "sourcegenesymbol", "gene": "targetgenesymbol"},
    "msigdbr": {"set": "gsname"},
    "CellMarker": {"set": "cellname", "gene": "symbol"},
}
# OmniPath gives a sign as two flags, and then the consensus of its sources as two more.
SIGN_FLAGS = (("isstimulation", "isinhibition"), ("consensusstimulation", "consensusinhibition"))
# A cell may list genes in any of these ways, Python's brackets included.
BETWEEN_GENES = re.compile(r"""[\s,;|/'"\[\]]+""")
_SET_HEADING = re.compile(
    r"(gs|geneset|set|terms?|pathways?|signature|module|regulon|gos?|goterms?)(name|ids?|accession)?"
)
# These may also name the database or the class that a set belongs to.
_WEAK_SET_HEADINGS = ("source", "tf", "regulator", "category", "celltype", "cluster")
_GENE_HEADINGS = ("target", "targets", "member", "members", "preferredname", "marker", "markers")
_TITLE_HEADING = re.compile(r"(gs|set|term|pathway|goterm)?(description|title|name)|goterm")
_WEIGHT_HEADINGS = ("weight", "weights", "likelihood")
_SIGN_HEADINGS = ("mor", "sign")
_LIKELY_SIGN_HEADING = re.compile(r".*(direction|regulation)|dir|updown|mode|tfmode|polarity")


class Roles(NamedTuple):
    """The position of each role's column. A table without a `name` column is a single set."""

    name: int | None
    gene: int
    sign: int | None
    sign_flags: list[tuple[int, int]]
    weight: int | None
    title: int | None
    qualifier: int | None

    def used(self) -> set[int]:
        single = self.name, self.gene, self.sign, self.weight, self.title, self.qualifier
        return {i for i in single if i is not None}.union(*self.sign_flags)


def is_gene_heading(name: str) -> bool:
    return is_id_heading(name) or heading(name) in _GENE_HEADINGS


def has_role_headings(names: Sequence[str]) -> bool:
    """Whether a row names both a column of sets and a column of genes."""
    headings = [heading(name) for name in names]
    has_set = any(_SET_HEADING.fullmatch(x) or x in _WEAK_SET_HEADINGS for x in headings)
    return (has_set and any(map(is_gene_heading, names))) or bool(_known_layout(headings))


def option_for(names: Sequence[str], **roles: int) -> str:
    """The option that gives columns these roles, ready to be pasted."""
    labels = column_labels(names)
    return pasteable("--set-columns " + ",".join(f"{x}={labels[i]}" for x, i in roles.items()))


def find_roles(table: pd.DataFrame, chosen: Mapping[str, str], known_genes: KnownGenes) -> Roles:
    """The roles of a table's columns. `chosen` has the user's column for any of them."""
    guess = _Guess(table, known_genes)
    headings = guess.headings
    roles: dict[str, int | None] = {role: _position(table, name) for role, name in chosen.items()}
    for role, i in _known_layout(headings).items():
        if i not in roles.values():
            roles.setdefault(role, i)

    def settle(role: str, candidates: Sequence[int]) -> None:
        free = [i for i in candidates if i not in roles.values()]
        if role not in roles and free:
            roles[role] = free[0]

    settle("set", guess.headed_sets())
    settle("weight", [i for i, name in enumerate(headings) if name in _WEIGHT_HEADINGS])
    settle("sign", guess.signs())
    gene = roles.get("gene")
    if gene is None:
        gene = roles["gene"] = guess.gene(guess.free(roles), roles.get("set"))
    if "set" not in roles:
        roles["set"] = guess.set_by_values(guess.free(roles), gene)
    elif "set" not in chosen and (name := roles["set"]) is not None:
        roles["set"] = guess.finer_than(name, guess.free(roles))
    settle("title", [i for i, name in enumerate(headings) if _TITLE_HEADING.fullmatch(name)])
    settle("qualifier", [i for i, name in enumerate(headings) if name == "qualifier"])
    flags = [
        (headings.index(up), headings.index(down))
        for up, down in SIGN_FLAGS
        if up in headings and down in headings and "sign" not in roles
    ]
    sign, weight, title, qualifier = map(roles.get, ("sign", "weight", "title", "qualifier"))
    return Roles(roles["set"], gene, sign, flags, weight, title, qualifier)


def _known_layout(headings: Sequence[str]) -> dict[str, int]:
    for layout in KNOWN_LAYOUTS.values():
        if all(name in headings for name in layout.values()):
            return {role: headings.index(name) for role, name in layout.items()}
    return {}


def _position(table: pd.DataFrame, name: str) -> int | None:
    """The column that the user named. `none` is no column."""
    if name.lower() == "none":
        return None
    return find_column(list(table.columns), name, source_of(table))


def _words(cells: Sequence[str]) -> list[str]:
    """The possible genes in cells that may list several. A number among other words is not one."""
    found = []
    for cell in set(cells):
        words = list(filter(None, BETWEEN_GENES.split(cell)))
        found += [word for word in words if not word.isdigit()] or words
    return found


class _Guess:
    """What the values and headings of a table suggest for each role."""

    def __init__(self, table: pd.DataFrame, known_genes: KnownGenes) -> None:
        self._table, self._known_genes = table, known_genes
        self._names = list(table.columns)
        self._sampled = sampled_columns(table)
        self.headings = [heading(name) for name in self._names]

    def free(self, roles: Mapping[str, int | None]) -> list[int]:
        """The columns that have no role yet."""
        return [i for i in range(len(self._names)) if i not in roles.values()]

    def _distinct(self, *columns: int) -> int:
        return len(self._table.iloc[:, list(columns)].set_axis(columns, axis=1).drop_duplicates())

    def headed_sets(self) -> list[int]:
        """The columns whose headings say that they name sets, the likeliest first."""
        strong = [i for i, name in enumerate(self.headings) if _SET_HEADING.fullmatch(name)]
        weak = [i for i, name in enumerate(self.headings) if name in _WEAK_SET_HEADINGS]
        # A table has more sets than databases or classes.
        return strong or sorted(weak, key=lambda i: -self._distinct(i))

    def signs(self) -> list[int]:
        """The columns that could give signs, the likeliest first."""
        certain = [i for i, name in enumerate(self.headings) if name in _SIGN_HEADINGS]
        return certain or [
            i
            for i, name in enumerate(self.headings)
            if are_signs(self._sampled[i], headed=bool(_LIKELY_SIGN_HEADING.fullmatch(name)))
        ]

    def gene(self, free: list[int], name: int | None) -> int:
        """The column of genes. `name` is the column of sets, if that is known."""
        headed = [i for i in free if is_gene_heading(self._names[i])]
        # `name` and `id` may as well be the set's.
        headed.sort(key=lambda i: self.headings[i] in ("name", "id"))
        candidates = free
        if headed:
            # Ranks and counts would pass for Entrez ids, and a few regulators for the members.
            least = len(set(self._sampled[headed[0]])) / 2
            candidates = headed + [
                i
                for i in free
                if i not in headed
                and not mostly_numbers(self._sampled[i])
                and len(set(self._sampled[i])) >= least
            ]
        if len(candidates) == 1:
            return candidates[0]
        words = [_words(cells) for cells in self._sampled]
        fitting = fitting_columns(words, candidates, self._known_genes)
        fitting = [i for i in fitting if i in headed] or fitting
        if not fitting and headed:
            return headed[0]
        if len(fitting) == 1:
            return fitting[0]
        if fitting and (name is not None or headed):
            option = "--set-columns gene={}"
            return gene_column(self._table, self._known_genes, option=option, among=fitting)
        cause = "several columns hold genes" if fitting else "no column was recognised as genes"
        # Sets repeat more than their members do.
        likely = sorted(fitting or free or range(len(self._names)), key=self._distinct)
        raise self._undecided(cause, likely[0] if name is None else name, likely[-1])

    def set_by_values(self, free: list[int], gene: int) -> int | None:
        """The column of sets where no heading names it, or None if the table is one set."""
        if not free:
            return None
        could_name = [i for i in free if self._could_name_sets(i)]
        lists = [cell for cell in self._sampled[gene] if BETWEEN_GENES.search(cell)]
        if 2 * len(lists) > len(self._sampled[gene]):
            # Each row is a set, so its name is in the column that differs most between rows.
            groupings = [i for i in could_name if not mostly_numbers(self._sampled[i])]
            groupings = sorted(groupings, key=lambda i: -self._distinct(i))[:1]
        else:
            groupings = [i for i in could_name if self._groups_rows(i)]
            # A column with one value throughout is more likely the species than the only set.
            groupings = [i for i in groupings if self._distinct(i) > 1] or groupings
        if groupings and all(self._divide_alike(groupings[0], i) for i in groupings[1:]):
            return groupings[0]
        if not groupings:
            raise self._undecided("no column was recognised as the sets", free[0], gene)
        names = listing(column_labels(self._names)[i] for i in groupings)
        finest = max(groupings, key=self._distinct)
        raise self._undecided(f"any of {names} could name the sets", finest, gene)

    def finer_than(self, name: int, free: list[int]) -> int:
        """The column of sets, where the one that was taken for it may be their database."""
        if self.headings[name] not in ("source", "category"):
            return name
        for i in free:
            is_nested = self._distinct(i) == self._distinct(i, name) > self._distinct(name)
            if is_nested and self._groups_rows(i) and not mostly_numbers(self._sampled[i]):
                return i
        return name

    def _could_name_sets(self, column: int) -> bool:
        """Text may, and so may whole numbers, as of clusters. Dates do not."""
        cells = [x for x in set(self._sampled[column]) if x not in NO_ID and not is_date(x)]
        return bool(cells) and (not mostly_numbers(cells) or all(map(str.isdigit, cells)))

    def _groups_rows(self, column: int) -> bool:
        return 2 * self._distinct(column) <= len(self._table)

    def _divide_alike(self, one: int, other: int) -> bool:
        return self._distinct(one) == self._distinct(other) == self._distinct(one, other)

    def _undecided(self, cause: str, name: int, gene: int) -> EnrichbenchError:
        roles = {"gene": gene} if name == gene else {"set": name, "gene": gene}
        option = option_for(self._names, **roles)
        return EnrichbenchError(
            f"{source_of(self._table)}: {cause}. {its_columns(self._names)}. Say which hold the "
            f"set and the gene, as in {option}"
        )
