"""Long tables, with a set and one of its genes in each row."""

import re
from itertools import islice

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.data.genes.ids import is_id_heading
from enrichbench.data.sets.members import Members
from enrichbench.data.text import Table
from enrichbench.data.text.rows import heading

_SET = re.compile(r"(gs|geneset|set|term|pathway|signature|module|go)(name|id)?|source")
_TITLE = re.compile(r"(gs|set|term|pathway)?(description|title|name)")


def _columns(table: Table) -> tuple[int, int, int | None] | None:
    """Where the set, the gene and the title are, if the header says."""
    names = [heading(name) for name in table.names(table.head[0])]
    sets = [i for i, name in enumerate(names) if _SET.fullmatch(name)]
    genes = [
        i for i, name in enumerate(names) if is_id_heading(name) or name in ("target", "member")
    ]
    if not sets or not genes:
        return None
    # msigdbr has both gs_id and gs_name, and people know the name.
    name = names.index("gsname") if "gsname" in names else sets[0]
    gene = min(genes, key=lambda i: names[i] in ("name", "id"))
    titles = (i for i, text in enumerate(names) if i not in (name, gene) and _TITLE.fullmatch(text))
    return name, gene, next(titles, None)


def is_long(table: Table) -> bool:
    """Whether a table has a gene in each row, by its header or by rows that repeat a name."""
    rows = table.head
    if _columns(table):
        return True
    regular = len({row.extent for row in rows[1:]}) == 1
    return regular and (rows[-1].extent == 2 or 2 * len({r.cells[0] for r in rows}) <= len(rows))


def long_members(table: Table) -> Members:
    if (columns := _columns(table)) is None:
        raise EnrichbenchError(
            f"{table.source}: a table with a gene in each row needs columns called set and gene; "
            f"line {table.head[0].line} has {listing(table.head[0].cells)}"
        )
    name, gene, title = columns
    genes: dict[str, list[str]] = {}
    firsts: dict[str, tuple[str, int]] = {}
    for row in islice(table.rows(), 1, None):
        if len(row.cells) <= max(name, gene):
            raise table.wrong_width(row, len(table.names(table.head[0])))
        if row.cells[name] not in genes:
            described = "" if title is None else "".join(row.cells[title : title + 1])
            firsts[row.cells[name]] = described, row.line
        genes.setdefault(row.cells[name], []).append(row.cells[gene])
    members = Members(table.source)
    for key, (described, line) in firsts.items():
        members.add(key, described, genes[key], "line", line)
    return members
