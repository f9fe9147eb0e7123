"""An ontology, from OBO or a table of terms and parents, and the terms of genes."""

import io
import re
from collections.abc import Collection
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.ids import gene_id
from enrichbench.io.tables import (
    InputFile,
    named_columns,
    open_file,
    place,
    read_cells,
    read_table,
    read_text,
    with_header,
)

# Other relations, such as has_part, do not lead to a more general term.
UPWARD = ("is_a", "part_of", "regulates", "positively_regulates", "negatively_regulates")
# Bioconductor puts this above the three roots. It is no term, and would merge the aspects.
COMMON_ROOT = "all"
GENE_HEADINGS = ("geneid", "gene", "entrez", "gene_id")
TERM_HEADINGS = ("go_id", "go", "term")
NCBI_HEADINGS = ["tax_id", "geneid", "go_id", "evidence", "qualifier"]

Link = tuple[str, str, str]


@dataclass(frozen=True, eq=False)
class Ontology:
    """Each term's (parent, relation) pairs, ordered so that parents come first.

    `aspects` has each term's branch of the ontology, such as GO's biological process.
    """

    parents: dict[str, list[tuple[str, str]]]
    aspects: dict[str, str]


def read_ontology(path: Path) -> Ontology:
    """Read an OBO file, or a table with the columns `term`, `parent` and perhaps `relation`."""
    file = open_file(path)
    is_obo = re.search(rb"^\[Term\]", file.content, re.MULTILINE)
    links, aspects = _obo_links(file) if is_obo else _table_links(file)
    parents: dict[str, list[tuple[str, str]]] = {}
    for term, parent, relation in links:
        if relation in UPWARD and parent != COMMON_ROOT:
            parents.setdefault(term, []).append((parent, relation))
    if not parents:
        raise EnrichbenchError(f"{path}: no term has a parent by {listing(UPWARD)}")
    graph = {term: [parent for parent, _ in above] for term, above in parents.items()}
    try:
        ordered = {term: parents.get(term, []) for term in TopologicalSorter(graph).static_order()}
    except CycleError as error:
        raise EnrichbenchError(
            f"{path}: {error.args[1][0]} is its own ancestor; use go-basic.obo, which has no cycles"
        ) from None
    for term, above in ordered.items():
        # Without a namespace, a term's aspect is that of its root. Only is_a never leaves one.
        nearest = sorted(above, key=lambda link: (link[1] != "is_a", link[0]))
        aspects.setdefault(term, aspects[nearest[0][0]] if nearest else term)
    return Ontology(ordered, aspects)


def _obo_links(file: InputFile) -> tuple[list[Link], dict[str, str]]:
    import obonet

    try:
        graph = obonet.read_obo(io.StringIO(read_text(file)))
    except (ValueError, KeyError) as error:
        cause = " ".join(str(error).split())[:200]
        raise EnrichbenchError(f"{file.source}: not a valid OBO file: {cause}") from None
    aspects = {term: aspect for term, aspect in graph.nodes(data="namespace") if aspect}
    return list(graph.edges), aspects


def _table_links(file: InputFile) -> tuple[list[Link], dict[str, str]]:
    table = read_table(file, ("term", "parent"))
    written = table["relation"] if "relation" in table else ["is_a"] * len(table)
    relations = [name.lower().replace(" ", "_").replace("isa", "is_a") for name in written]
    return list(zip(table["term"], table["parent"], relations, strict=True)), {}


def read_annotations(
    path: Path, genes: Collection[str], drop_evidence: Collection[str] = ()
) -> set[tuple[str, str]]:
    """The (gene, term) pairs of `genes`, from NCBI's gene2go or a table with those two columns.

    Annotations qualified by NOT say what a gene does not do, and are left out.
    """
    cells = read_cells(path)
    # Older copies of gene2go have no header.
    if cells.shape[1] >= len(NCBI_HEADINGS) and re.fullmatch(r"(?i)go:\d+", cells[2].iloc[0]):
        table = cells.iloc[:, : len(NCBI_HEADINGS)].set_axis(NCBI_HEADINGS, axis=1)
    else:
        table = named_columns(with_header(cells))
    names = list(table.columns)
    gene, term = (_heading(path, names, known) for known in (GENE_HEADINGS, TERM_HEADINGS))
    line, fields = cells.attrs.get("shortest", (0, len(names)))
    if fields <= max(names.index(gene), names.index(term)):
        raise EnrichbenchError(f"{path}: {place(table, line)} should have a gene and a term")
    wanted = set(genes)
    ids = {written: gene_id(written) for written in table[gene].unique()}
    table = table[table[gene].map(ids).isin(wanted) & (table[term] != "")]
    if "qualifier" in table:
        table = table[~table["qualifier"].str.upper().str.startswith("NOT")]
    if "evidence" in table:
        table = table[~table["evidence"].str.upper().isin(drop_evidence)]
    pairs = set(zip(table[gene].map(ids), table[term], strict=True))
    if not pairs:
        raise EnrichbenchError(
            f"{path}: no usable annotation for any gene of the sets, which have ids such as "
            f"{listing(sorted(wanted)[-3:])}"
        )
    return pairs


def _heading(path: Path, names: list[str], known: tuple[str, ...]) -> str:
    """The first of the `known` headings that the table has."""
    for name in known:
        if name in names:
            return name
    raise EnrichbenchError(f"{path}: no column {' or '.join(known)}; it has {listing(names, 8)}")
