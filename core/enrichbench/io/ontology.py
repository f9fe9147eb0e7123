"""An ontology, from OBO or a table of terms and parents, and the terms of genes."""

import io
import re
from collections.abc import Collection
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from pathlib import Path

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.ids import gene_id
from enrichbench.io.text import read_rows, read_table, read_text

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
    """Terms with their (parent, relation) pairs, ordered so that parents come first."""

    parents: dict[str, list[tuple[str, str]]]
    aspects: dict[str, str]


def read_ontology(path: Path) -> Ontology:
    text = read_text(path)
    is_obo = re.search(r"^\[Term\]", text, re.MULTILINE)
    links, aspects = _obo_links(path, text) if is_obo else _table_links(path)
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


def _obo_links(path: Path, text: str) -> tuple[list[Link], dict[str, str]]:
    import obonet

    try:
        graph = obonet.read_obo(io.StringIO(text, newline=None))
    except (ValueError, KeyError) as error:
        cause = " ".join(str(error).split())[:200]
        raise EnrichbenchError(f"{path}: not a valid OBO file: {cause}") from None
    return list(graph.edges), {t: name for t, name in graph.nodes(data="namespace") if name}


def _table_links(path: Path) -> tuple[list[Link], dict[str, str]]:
    table = read_table(path, ("term", "parent"))
    written = table["relation"] if "relation" in table else ["is_a"] * len(table)
    relations = [name.lower().replace(" ", "_").replace("isa", "is_a") for name in written]
    return list(zip(table["term"], table["parent"], relations, strict=True)), {}


def read_annotations(
    path: Path, genes: Collection[str], drop_evidence: Collection[str] = ()
) -> set[tuple[str, str]]:
    """The (gene, term) pairs of `genes`, from NCBI's gene2go or a table with those two columns.

    Annotations qualified by NOT say what a gene does not do, and are left out.
    """
    rows = read_rows(path)
    first = next(rows)
    names = [name.lower() for name in first.cells]
    if len(names) >= len(NCBI_HEADINGS) and re.fullmatch(r"go:\d+", names[2]):
        names, rows = NCBI_HEADINGS, chain([first], rows)
    gene, term = (_heading(path, names, known) for known in (GENE_HEADINGS, TERM_HEADINGS))
    wanted, pairs = set(genes), set()
    for line, cells in rows:
        row = dict(zip(names, cells, strict=False))
        if gene not in row or term not in row:
            raise EnrichbenchError(f"{path}: line {line} should have a gene and a term")
        denied = row.get("qualifier", "").upper().startswith("NOT")
        dropped = denied or row.get("evidence", "").upper() in drop_evidence
        if not dropped and (name := gene_id(row[gene])) in wanted:
            pairs.add((name, row[term]))
    if not pairs:
        raise EnrichbenchError(
            f"{path}: no usable annotation for any gene of the sets, which have ids such as "
            f"{listing(sorted(wanted)[-3:])}"
        )
    return pairs


def _heading(path: Path, names: list[str], known: tuple[str, ...]) -> str:
    for name in known:
        if name in names:
            return name
    raise EnrichbenchError(f"{path}: no column {' or '.join(known)}; it has {listing(names, 8)}")
