"""Which columns of a table hold gene ids: those whose values are the genes of the other inputs."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.io import bundle
from enrichbench.io.gene_ids.ids import NO_ID, gene_id, is_id_heading, kind_of, unversioned
from enrichbench.io.numbers import is_number, mostly_numbers
from enrichbench.io.tables import as_text, heading, source_of

Columns = Sequence[Sequence[str]]
FEWEST_KNOWN, LEAST_KNOWN_SHARE = 3, 0.01
# No table is longer, and any genome's Entrez ids run higher.
LAST_ROW_NUMBER = 100_000
ROW_HEADINGS = ("", "x", "unnamed0", "index", "row", "no")
_ABOUT_GENES = re.compile(r"gene(?!length|start|end|count|size)|entrez|locuslink")
_JOINT = re.compile(r"\||(?<=\d{6})(?:\.\d+)?[_: ](?=\w)|[_: ](?=ENS[A-Z]*G\d)")


class KnownGenes:
    """The genes of the user's other inputs, which show where a table has its gene ids.

    `find` gives them, among any other words, and is called only if a table leaves a doubt.
    `from_gene_table` says that they are those of a gene table, which several columns may well fit.
    """

    def __init__(self, find: Callable[[], Iterable[str]] = tuple, from_gene_table: bool = False):
        self.find = find
        self.from_gene_table = from_gene_table

    @cached_property
    def genes(self) -> set[str]:
        return set(map(unversioned, self.find()))


NO_KNOWN_GENES = KnownGenes()


class Clues(KnownGenes):
    def __init__(
        self,
        find: Callable[[], Iterable[str]] = tuple,
        column: str | None = None,
        samples: Sequence[str] = (),
        mapped: bool = False,
    ):
        super().__init__(find, mapped)
        self.column, self.samples = column, samples


NO_CLUES = Clues()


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
) -> int:
    """The position of the table's column of gene ids."""
    known = Clues(lambda: known_genes.genes, named, mapped=known_genes.from_gene_table)
    return id_column(list(map(str, table)), sampled_columns(table), source_of(table), known)


def fitting_columns(columns: Columns, among: Iterable[int], clues: KnownGenes) -> list[int]:
    """Those with about the most of the other inputs' genes, or else of human or mouse ones."""
    ids = {i: _ids(columns[i]) for i in among}
    for count in (lambda own: len(own & clues.genes), _recognised):
        known = {i: count(own) for i, own in ids.items()}
        least = max(FEWEST_KNOWN, max(known.values(), default=0) / 2)
        if found := [
            i for i, n in known.items() if n >= max(least, LEAST_KNOWN_SHARE * len(ids[i]))
        ]:
            return found
    return []


def _ids(cells: Sequence[str]) -> set[str]:
    parts = (part for cell in set(cells) for part in re.split("[|;,]", cell))
    return {unversioned(gene_id(part)) for part in parts} - NO_ID


def _recognised(ids: set[str]) -> int:
    naming = bundle.naming_of(listed := sorted(ids))
    return int((naming.to_human(listed) != "").sum()) if naming else 0


def possible_columns(names: Sequence[str], columns: Columns, leading: int = 1) -> list[int]:
    """Columns of text, and of whole numbers if they lead or are headed as ids.

    Any counts or row numbers would pass for Entrez ids by their values.
    """
    filled = [i for i, cells in enumerate(columns) if any(cells)]
    rest = [i for i in filled if not _numbers_rows(names[i], columns[i])]

    def possible(i: int) -> bool:
        if not mostly_numbers(columns[i]):
            return True
        headed = is_id_heading(names[i]) or _ABOUT_GENES.search(heading(names[i]))
        whole = all(gene_id(cell).isdigit() for cell in columns[i] if is_number(cell))
        return whole and bool(headed or (i in filled[:leading] if rest == filled else False))

    if found := list(filter(possible, rest)):
        shifted = rest[:leading] if leading > 1 else []
        return sorted({*found, *shifted})
    return (rest if leading > 1 else filled)[:leading]


def _numbers_rows(name: str, cells: Sequence[str]) -> bool:
    if not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
        return False
    last = max(map(int, cells))
    if heading(name) in ROW_HEADINGS or name == "...1":
        return last < LAST_ROW_NUMBER
    return heading(name) in ("id", "ids") and last <= len(cells)


def id_column(names: Sequence[str], columns: Columns, source: str, clues: Clues) -> int:
    """The column of gene ids. Where none fits the other inputs, the first that could."""
    if clues.column is not None:
        headings = [name.lower() or str(i + 1) for i, name in enumerate(names)]
        if clues.column.lower() not in headings:
            raise EnrichbenchError(f"{source}: {unknown('column', clues.column, headings)}")
        return headings.index(clues.column.lower())
    possible = possible_columns(names, columns) or [0]
    if len(possible) == 1:
        cells = columns[possible[0]]
        counting = {str(n) for n in range(len(cells) + 1)}
        if not names[possible[0]] and len(set(cells)) > 10 and counting.issuperset(cells):
            raise EnrichbenchError(f"{source}: it has row numbers, and no column of gene ids")
        return possible[0]
    if not (fitting := fitting_columns(columns, possible, clues)):
        varied = [i for i in possible if len(set(columns[i])) > 1] or possible
        return next((i for i in varied if is_id_heading(names[i]) or not names[i]), varied[0])
    # Row names that were made unique have as many genes as the column of true ids, and more others.
    first = max(fitting, key=lambda i: (len(_ids(columns[i]) & clues.genes), _is_stem(i, columns)))
    rivals = [
        i for i in fitting if not clues.from_gene_table and _contradicts(columns[first], columns[i])
    ]
    if rivals := [i for i in rivals if not re.search("alias|synonym", names[i].lower())]:
        raise EnrichbenchError(
            f"{source}: the columns {listing(names[i] or i + 1 for i in (first, *rivals))} hold "
            "different genes; name the right one with --id-column, or remove the others"
        )
    return first


def _is_stem(index: int, columns: Columns) -> bool:
    pairs = zip(columns[index], columns[0], strict=False)
    return index > 0 and all(gene and name.startswith(gene) for gene, name in pairs)


def _contradicts(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether two columns have one kind of id, and mostly differ. Made-unique names do not."""
    pairs = [(a.lower(), b.lower()) for a, b in zip(one, other, strict=False) if a and b]
    differing = sum(a not in b and b not in a for a, b in pairs)
    return kind_of(one) == kind_of(other) and 2 * differing > len(pairs)


def plain_ids(written: Sequence[object], clues: KnownGenes) -> Sequence[object]:
    """Of ids that all join two kinds, such as `ACTB|60`, the part that fits the other inputs."""
    some = [str(gene) for gene in written[:: 1 + len(written) // 2000]]
    parts = [found for gene in some if len(found := _JOINT.split(gene, maxsplit=1)) == 2]
    if 2 * len(parts) <= len(some):
        return written
    whole = len(clues.genes.intersection(some)) >= FEWEST_KNOWN
    if whole or not (fitting := fitting_columns(list(zip(*parts, strict=True)), (0, 1), clues)):
        return written
    return [_JOINT.split(str(gene), maxsplit=1)[-fitting[0]] for gene in written]
