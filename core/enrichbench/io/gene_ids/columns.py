"""Which columns of a table hold gene ids: those whose values are the genes of the other inputs."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import zip_longest

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.ids import NO_ID, gene_id, is_id_heading, unversioned
from enrichbench.io.gene_ids.kinds import kind_of
from enrichbench.io.gene_ids.species import naming_of
from enrichbench.io.numbers import is_number, mostly_numbers
from enrichbench.io.roles import column_labels, find_column, its_columns, pasteable
from enrichbench.io.tables import as_text, heading, source_of

Columns = Sequence[Sequence[str]]
# A column fits the other inputs only if it has this many of their genes, and this share.
FEWEST_KNOWN, LEAST_KNOWN_SHARE = 3, 0.01
# Tables of genes are shorter than this, and every genome's Entrez ids run higher.
LAST_ROW_NUMBER = 100_000
# Nearly all true Entrez ids are known ones, but only about half of all small numbers are.
ENTREZ_SHARE = 0.9
ROW_HEADINGS = ("", "x", "unnamed0", "index", "row", "no")
_ABOUT_GENES = re.compile(r"gene(?!length|start|end|count|size)|entrez|locuslink")
_NUMBER_LIST = re.compile(r"\d+(;\d+)+")
_BESIDE_LONG_ID = re.compile(r"(?<=\d{6})(?:\.\d+)?[_: ](?=\w)|[_: ](?=ENS[A-Z]*G\d)")


class KnownGenes:
    """The genes of the user's other inputs, which show where a table has its gene ids.

    `find` gives them, among any other words, and is called only if a table leaves a doubt.
    `from_gene_table` says that they are those of a gene table, which several columns may well fit.
    `doubts` collects what to tell the user of a column that was chosen though none fitted.
    """

    def __init__(self, find: Callable[[], Iterable[str]] = tuple, from_gene_table: bool = False):
        self.find = find
        self.from_gene_table = from_gene_table
        self.doubts: list[str] = []

    @cached_property
    def genes(self) -> set[str]:
        return set(map(unversioned, self.find()))


NO_KNOWN_GENES = KnownGenes()


def sampled_columns(table: pd.DataFrame) -> list[list[str]]:
    """Each column's text in rows from all over a table, since its top may be sorted."""
    wanted = max(min(3000, 200_000 // max(table.shape[1], 1)), 50)
    some = table.iloc[:: 1 + len(table) // wanted]
    return [as_text(column).tolist() for _, column in some.items()]


def gene_column(
    table: pd.DataFrame,
    known_genes: KnownGenes = NO_KNOWN_GENES,
    named: str | None = None,
    option: str = "--id-column {}",
    among: Sequence[int] | None = None,
) -> int:
    """The position of the table's column of gene ids.

    It is the column that the user `named`, or else the one that best fits `known_genes`, or else
    the first that could hold ids. Only the positions `among` are considered. A message about a
    doubt offers `option`, with a column's name in place of `{}`.
    """
    source, all_names = source_of(table), [str(name) for name in table.columns]
    if named is not None:
        return find_column(all_names, named, source)
    positions = list(range(len(all_names)) if among is None else among)
    names, columns = [all_names[i] for i in positions], sampled_columns(table.iloc[:, positions])
    all_labels = column_labels(all_names)
    labels = [all_labels[i] for i in positions]

    possible = possible_columns(names, columns) or [0]
    fitting = possible if len(possible) == 1 else fitting_columns(columns, possible, known_genes)
    if fitting:
        best, *rivals = _best_columns(names, columns, fitting, known_genes)
    else:
        varied = [i for i in possible if len(set(columns[i])) > 1] or possible
        headed = [i for i in varied if is_id_heading(names[i]) or not names[i]]
        best, rivals = (headed or varied)[0], []
        if known_genes.genes:
            other = next(i for i in (*headed, *varied, *possible) if i != best)
            known_genes.doubts.append(
                f"The ids are from column {labels[best]} of {source}; to name another, give, say, "
                f"{pasteable(option.format(labels[other]))}. {its_columns(all_names)}"
            )
    remedy = pasteable(option.format(labels[best]))
    if rivals:
        raise EnrichbenchError(
            f"{source}: the columns {listing(labels[i] for i in (best, *rivals))} hold different "
            f"genes; name the right one, as in {remedy}"
        )
    if _are_mere_numbers(names[best], columns[best], known_genes):
        raise EnrichbenchError(
            f"{source}: it has row numbers, and no column of gene ids; column {labels[best]} has "
            f"{listing(columns[best][:3])}, and such numbers would pass for unrelated Entrez ids. "
            f"Save the table with its ids, or give {remedy} if these are ids after all. "
            f"{its_columns(all_names)}"
        )
    return positions[best]


def _best_columns(
    names: Sequence[str], columns: Columns, fitting: list[int], known_genes: KnownGenes
) -> list[int]:
    """The best of the fitting columns, followed by any others that name different genes."""
    if len(fitting) == 1:
        return fitting

    def merit(i: int) -> tuple[int, bool, int]:
        # Row names that were made unique have as many known genes as the true ids they came from.
        found = len(_ids(columns[i]) & known_genes.genes)
        return found, _is_stem_of_first(i, columns), len(known_genes.genes & {*columns[i]})

    best = max(fitting, key=merit)
    if known_genes.from_gene_table:
        return [best]
    others = [i for i in fitting if not re.search("alias|synonym", names[i].lower())]
    return [best, *(i for i in others if _contradict(columns[best], columns[i]))]


def _are_mere_numbers(name: str, cells: Sequence[str], known_genes: KnownGenes) -> bool:
    """Whether a column that is not headed as genes has numbers that are not like Entrez ids.

    Row numbers keep their gaps when a table is filtered, so gaps prove nothing.
    """
    if _is_headed_as_genes(name) and heading(name) not in ("id", "ids"):
        return False
    ids = {gene_id(cell) for cell in cells} - NO_ID
    if len(ids) <= 10 or not all(gene.isdecimal() and len(gene) < 20 for gene in ids):
        return False
    first, last = min(map(int, ids)), max(map(int, ids))
    if last >= LAST_ROW_NUMBER or 2 * first > last:
        return False
    if last <= len(cells) and not name:
        return True
    enough = ENTREZ_SHARE * len(ids)
    return _count_recognised(ids) < enough and len(ids & known_genes.genes) < enough


def fitting_columns(columns: Columns, among: Iterable[int], known_genes: KnownGenes) -> list[int]:
    """The columns with about the most of `known_genes`, or else of human or mouse genes."""
    ids = {i: _ids(columns[i]) for i in among}
    for count_known in (lambda own: len(own & known_genes.genes), _count_recognised):
        counts = {i: count_known(own) for i, own in ids.items()}
        least = max(FEWEST_KNOWN, max(counts.values(), default=0) / 2)
        fitting = [i for i in ids if counts[i] >= max(least, LEAST_KNOWN_SHARE * len(ids[i]))]
        if fitting:
            return fitting
    return []


def _ids(cells: Sequence[str]) -> set[str]:
    parts = (part for cell in set(cells) for part in re.split("[|;,]", cell))
    return {unversioned(gene_id(part)) for part in parts} - NO_ID


def _count_recognised(ids: set[str]) -> int:
    """How many of the ids are those of human or mouse genes."""
    listed = sorted(ids)
    naming = naming_of(listed)
    return naming.count_known(listed) if naming else 0


def possible_columns(names: Sequence[str], columns: Columns, leading: int = 1) -> list[int]:
    """The columns that could hold ids, where the first `leading` columns usually do.

    Any counts would pass for Entrez ids by their values. So a column of numbers, or of lists of
    numbers, must be headed as ids or lead the table.
    """
    filled = [i for i, cells in enumerate(columns) if any(cells)]
    not_row_numbers = [i for i in filled if not _numbers_the_rows(names[i], columns[i])]
    first = filled[:leading] if not_row_numbers == filled else []

    def is_possible(i: int) -> bool:
        cells = [x.partition(";")[0] if _NUMBER_LIST.fullmatch(x) else x for x in columns[i]]
        if not mostly_numbers(cells):
            return True
        is_whole = all(gene_id(cell).isdigit() for cell in cells if is_number(cell))
        return is_whole and (_is_headed_as_genes(names[i]) or i in first)

    possible = list(filter(is_possible, not_row_numbers))
    if leading > 1:
        # The two ends of a link come first, after any row numbers.
        return sorted({*possible, *not_row_numbers[:leading]})
    return possible or filled[:1]


def _is_headed_as_genes(name: str) -> bool:
    return is_id_heading(name) or bool(_ABOUT_GENES.search(heading(name)))


def _numbers_the_rows(name: str, cells: Sequence[str]) -> bool:
    """Whether a column is headed and filled as R, pandas or a spreadsheet would number rows."""
    if not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
        return False
    last = max(map(int, cells))
    if heading(name) in ROW_HEADINGS or name == "...1":
        return last < LAST_ROW_NUMBER
    return heading(name) in ("id", "ids") and last <= len(cells)


def _is_stem_of_first(index: int, columns: Columns) -> bool:
    """Whether the first column is this one with endings added, as by R's make.unique."""
    pairs = zip(columns[index], columns[0], strict=False)
    return index > 0 and all(gene and name.startswith(gene) for gene, name in pairs)


def _contradict(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether two columns have one kind of id, and differ in most rows by more than an ending."""
    pairs = [(a.lower(), b.lower()) for a, b in zip(one, other, strict=False) if a and b]
    differing = sum(a not in b and b not in a for a, b in pairs)
    return kind_of(one) == kind_of(other) and 2 * differing > len(pairs)


def plain_ids(written: Sequence[object], known_genes: KnownGenes) -> Sequence[object]:
    """Of ids that join several kinds, such as `ACTB|60`, the part that fits the other inputs."""
    some = [str(gene) for gene in written[:: 1 + len(written) // 2000]]
    joined = [parts for gene in some if len(parts := _parts(gene)) > 1]
    if 2 * len(joined) <= len(some) or len(known_genes.genes.intersection(some)) >= FEWEST_KNOWN:
        return written
    columns = list(zip_longest(*joined, fillvalue=""))
    fitting = fitting_columns(columns, range(len(columns)), known_genes)
    if not fitting:
        return written
    # An id that lacks the part is kept by its last.
    return [_parts(str(gene))[: fitting[0] + 1][-1] for gene in written]


def _parts(gene: str) -> list[str]:
    return gene.split("|", 7) if "|" in gene else _BESIDE_LONG_ID.split(gene, maxsplit=1)
