"""Tables that pair sets with genes: a pair in each row, or several in a cell."""

import re
from collections import Counter, defaultdict
from itertools import chain, islice
from typing import NamedTuple

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.gene_ids.columns import Clues, fitting_columns
from enrichbench.io.gene_ids.ids import NO_ID, is_id_heading
from enrichbench.io.import_log import ImportLog
from enrichbench.io.sets.members import Members
from enrichbench.io.sets.weights import weight_columns, weight_of
from enrichbench.io.text import Lines, Table
from enrichbench.io.text.rows import heading

_SET = re.compile(
    r"(gs|geneset|set|terms?|pathways?|signature|module|gos?|goterms?)(name|ids?|accession)?"
)
_ALSO_SET = ("source", "tf", "regulator", "category", "celltype", "cluster")
_ALSO_GENE = ("target", "member", "members", "preferredname", "marker", "markers")
_TITLE = re.compile(r"(gs|set|term|pathway|goterm)?(description|title|name)|goterm")
_BETWEEN_GENES = re.compile(r"\s*[,;|/]\s*|\s+")
GAF_HEADER = "db\tid\tsymbol\tqualifier\tgo_id" + "\tother" * 12


class Roles(NamedTuple):
    """The columns of a table."""

    name: int
    gene: int
    titles: list[int]


def gaf_table(lines: Lines, log: ImportLog) -> Table:
    log.notice(lines.source, "a term has only the genes annotated to it, not to its children")
    # Blanking the notes keeps the line numbers of messages right.
    rest = ("" if line[:1] == "!" else line.replace('"', "") for line in islice(lines, 1, None))
    return Table.of(Lines.of(lines.source, chain([GAF_HEADER], rest)), "\t")


def roles_of(table: Table, clues: Clues) -> Roles | None:
    """Where the set, the gene and the title are, if the header says."""
    names, line = [heading(name) for name in table.names(table.head[0])], table.head[0].line
    sets = [i for i, name in enumerate(names) if _SET.fullmatch(name)]
    sets = sets or [i for i, name in enumerate(names) if name in _ALSO_SET]
    genes = [i for i, name in enumerate(names) if is_id_heading(name) or name in _ALSO_GENE]
    if not sets or not genes:
        return None
    # msigdbr has both gs_id and gs_name, and people know the name.
    name = names.index("gsname") if "gsname" in names else sets[0]
    if len(genes) > 1:
        genes = fitting_columns(table.spread(line, len(names)), genes, clues) or genes
    gene = min(genes, key=lambda i: names[i] in ("name", "id"))
    titles = [i for i, text in enumerate(names) if i not in (name, gene) and _TITLE.fullmatch(text)]
    return Roles(name, gene, titles)


def is_long(table: Table) -> bool:
    """Whether rows repeat a name, or are pairs."""
    rows = table.head
    regular = len({row.extent for row in rows[1:]}) == 1
    return regular and (rows[-1].extent == 2 or 2 * len({r.cells[0] for r in rows}) <= len(rows))


def long_members(table: Table, roles: Roles | None, log: ImportLog) -> Members:
    if roles is None:
        raise EnrichbenchError(
            f"{table.source}: a table with a gene in each row needs columns called set and gene; "
            f"line {table.head[0].line} has {listing(table.head[0].cells)}"
        )
    names = table.names(table.head[0])
    headings = list(map(heading, names))
    qualifier = headings.index("qualifier") if "qualifier" in headings else len(names)
    weighing, weights = weight_columns(names), defaultdict[str, dict[str, float]](dict)
    if not weighing and "score" in headings:
        log.notice(table.source, "its score is not used; to weigh members, call it weight")
    genes: dict[str, list[str]] = {}
    firsts: dict[str, int] = {}
    titles: dict[str, str] = {}
    negated = 0
    for line, cells in islice(table.rows(), 1, None):
        if len(cells) <= max(roles.name, roles.gene, *weighing):
            raise EnrichbenchError(
                f"{table.source}: line {line} has {len(cells)} fields, not {len(names)}"
            )
        if "".join(cells[qualifier : qualifier + 1]).upper().startswith("NOT"):
            negated += 1
        elif (name := cells[roles.name]) not in NO_ID:
            genes.setdefault(name, []).append(cells[roles.gene])
            firsts.setdefault(name, line)
            if weighing:
                place, gene = f"{table.source}: line {line}", cells[roles.gene]
                weight = weight_of([cells[i] for i in weighing], place)
                if weights[name].setdefault(gene, weight) != weight and gene not in NO_ID:
                    raise EnrichbenchError(f"{place}: {gene} has a second weight in {name}")
            title = "".join(cells[i] for i in roles.titles[:1] if i < len(cells))
            # A description that differs within a set is the gene's.
            if titles.setdefault(name, title) != title:
                titles[name] = ""
    if not genes and not negated and len(table.head) > 1:
        raise EnrichbenchError(f"{table.source}: its column {names[roles.name]} names no set")
    if negated:
        log.notice(table.source, f"{counted(negated, 'row')} with the qualifier NOT left out")
    members = Members(table.source)
    for name, cells in (genes if weighing else _of_single_sets(genes)).items():
        listed = _BETWEEN_GENES.split(cells[0]) if len(cells) == 1 and not weighing else cells
        members.add(name, titles.get(name, ""), listed, "line", firsts.get(name, 0))
    for name, own in weights.items():
        members.weigh(name, own)
    return members


def _of_single_sets(genes: dict[str, list[str]]) -> dict[str, list[str]]:
    """Cells that list several sets taken apart, where each gene has one row."""
    rows = Counter(gene for cells in genes.values() for gene in cells if gene not in NO_ID)
    if len(rows) == len(genes) and any(map(_BETWEEN_GENES.search, rows)):
        return genes
    if rows.total() > 1.1 * len(rows):
        return genes
    # The name of one pathway may have commas, but then has words too.
    worded = any(" " in part.strip() for cell in genes for part in cell.split(","))
    apart: dict[str, list[str]] = {}
    for cell, own in genes.items():
        for name in filter(None, map(str.strip, re.split("[;|]" if worded else "[;|,]", cell))):
            apart.setdefault(name, []).extend(own)
    return apart
