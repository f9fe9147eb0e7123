"""Networks from edge lists."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.files import format_suffix, within_memory
from enrichbench.io.gene_ids.columns import (
    NO_KNOWN_GENES,
    KnownGenes,
    fitting_columns,
    possible_columns,
    sampled_columns,
)
from enrichbench.io.gene_ids.ids import NO_ID, gene_id, without_versions
from enrichbench.io.gene_ids.kinds import kind_of
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import is_number, mostly_numbers, read_numbers
from enrichbench.io.roles import its_columns
from enrichbench.io.tables import (
    InputFile,
    as_text,
    header_of,
    heading,
    open_file,
    place,
    read_cells,
    read_table,
    source_of,
)
from enrichbench.model import GeneSets, Ids, Ints, Network
from enrichbench.model.arrays import as_ids

GivenNetwork = Path | pd.DataFrame

_END_HEADING = re.compile(
    r"#?(a|b|from|to|source|target|id[\W_]?[12ab]?)"
    r"|.*(gene|protein|node|interactor|participant|symbol|entrez|name).*",
    re.IGNORECASE,
)
_FRACTION = re.compile(r"\d*[.,]\d*[1-9]\d*")
SCORE_HEADINGS = ("combinedscore", "score", "weight", "confidence", "pfc", "ppv", "lls")
# A column of genes has more distinct values than one of a link's type or source.
MOST_LINK_TYPES = 20
# The rows from which a file's layout is told. One gene's links may fill hundreds of them.
SAMPLED_ROWS = 5000


def read_network(
    given: GivenNetwork,
    min_score: float | None = None,
    log: ImportLog | None = None,
    known_genes: KnownGenes = NO_KNOWN_GENES,
) -> Network:
    """The links between two columns of genes, if their score is at least `min_score`."""
    source, log = network_source(given), log or ImportLog()
    if isinstance(given, Path) and format_suffix(given) == ".sif":
        raise EnrichbenchError(
            f"{source}: SIF has a link's type in its second column; keep only the two gene columns"
        )
    with within_memory(source):
        if isinstance(given, Path):
            table, layout = _read_file(open_file(given, log), known_genes, log)
        else:
            table = read_table(given, name=source, keep_numbers=True)
            layout = _Layout(_ends(table, known_genes), has_header=True)
        if table.shape[1] > 3 and layout.has_header:
            log.notice(source, f"the links are from {listing(table.columns[layout.ends])}")
        written, links = _links(table.iloc[:, layout.ends])
        links = _strong_links(links, table, layout, min_score, log)
        genes = without_versions([gene_id(gene) for gene in written], source, log)
        network = renamed(as_ids(genes), links)
    if not len(network.links):
        raise EnrichbenchError(f"{source}: no link between two different genes")
    return network


def network_source(given: GivenNetwork) -> str:
    """What messages call a network."""
    return str(given) if isinstance(given, Path) else "network"


class _Layout(NamedTuple):
    """The positions of the two columns of genes, and whether the table's names are headings."""

    ends: list[int]
    has_header: bool


def _read_file(
    file: InputFile, known_genes: KnownGenes, log: ImportLog
) -> tuple[pd.DataFrame, _Layout]:
    """A file's links. Its first rows show the layout, so that scores are then parsed as numbers."""
    head = read_cells(file, log, rows=SAMPLED_ROWS)
    names = header_of(head)
    body = head.iloc[1:, : len(names)].set_axis(names, axis=1)
    ends = _ends(body, known_genes)
    has_row_names = len(names) > 2 and not names[0]
    has_header = has_row_names or _is_header(head, ends)
    numeric = [
        i for i in range(head.shape[1]) if i not in ends and mostly_numbers(head[i].iloc[1:200])
    ]
    cells = read_cells(
        file,
        log,
        separator=head.attrs["separator"],
        after=head.index[0] - (0 if has_header else 1),
        numeric=numeric,
    )
    if not has_header:
        names = [f"column {i + 1}" for i in range(len(names))]
    # Fields beyond the header's are no concern of a link, and blank headings keep their places.
    cells = cells.reindex(columns=range(len(names)), fill_value="")
    return cells.set_axis(names, axis=1), _Layout(ends, has_header)


def renamed(genes: Ids, links: Ints) -> Network:
    """The network whose `links` are pairs of positions in `genes`.

    Genes with the same id become one, and links to a gene whose id is '' are left out.
    """
    codes, distinct = pd.factorize(genes, sort=True)
    a, b = codes.astype(np.int32)[links].T
    named = distinct != ""
    kept = (a != b) & named[a] & named[b]
    # Each link becomes one number, since those sort much faster than pairs.
    keys = np.minimum(a, b)[kept].astype(np.int64) * len(distinct) + np.maximum(a, b)[kept]
    keys.sort()
    keys = keys[np.diff(keys, prepend=-1) != 0]
    ends = np.column_stack([part.astype(np.int32) for part in np.divmod(keys, len(distinct) or 1)])
    linked = np.zeros(len(distinct), dtype=bool)
    linked[ends] = True
    return Network(as_ids(distinct[linked]), (np.cumsum(linked, dtype=np.int32) - 1)[ends])


def _ends(table: pd.DataFrame, known_genes: KnownGenes) -> list[int]:
    """The positions of the two columns of genes."""
    names = list(table.columns)
    if len(names) < 2:
        raise EnrichbenchError(f"{source_of(table)}: it has only one column, and a link needs two")
    if len(names) == 2:
        return [0, 1]
    columns = sampled_columns(table)
    headed = [i for i, name in enumerate(names) if name and _END_HEADING.fullmatch(name)]
    possible = possible_columns(names, columns, leading=2)
    if len(headed) == 2:
        possible = sorted({*possible, *headed})
    possible = [i for i in possible if not any(map(_FRACTION.fullmatch, columns[i][:20]))]
    # In a sorted file one end has few distinct genes, so each column is judged on its own.
    fitting = [i for i in possible if fitting_columns(columns, [i], known_genes)]
    best = fitting_columns(columns, possible, known_genes) if len(possible) > 2 else possible
    # Of several pairs, such as ids and symbols, any that is of one kind will do.
    alike = [i for i in fitting if best and kind_of(columns[i]) == kind_of(columns[best[0]])]
    plain = [i for i in alike if not re.search("alias|synonym", names[i].lower())]
    for ends in (best, plain, [i for i in plain if i in headed], headed):
        if len(ends) == 2:
            return ends
    if len(best) > 2:
        raise EnrichbenchError(
            f"{source_of(table)}: the columns {listing(names[i] for i in best)} all hold genes; "
            "keep the two that are linked"
        )
    most_types = min(MOST_LINK_TYPES, len(columns[0]) / 4)
    varied = [i for i in possible if len(set(columns[i])) > most_types]
    if len(varied) > 1:
        return varied[:2]
    return [0, 1] if names[0] else [1, 2]


def _is_header(head: pd.DataFrame, ends: list[int]) -> bool:
    """Whether the first row names the columns, or is a link like the others."""
    first, names = head.iloc[0], head.iloc[0, ends].tolist()
    for name, cell in zip(first, head.iloc[1] if len(head) > 1 else (), strict=False):
        if is_number(cell) and not is_number(name) and name not in NO_ID:
            return not any(map(is_number, names))
    # ID1 and ID2 are genes as well as headings, but as genes they would have further links.
    recurs = head.iloc[1:].isin(names).any(axis=None)
    return not recurs and all(_END_HEADING.fullmatch(name) for name in names)


def _links(ends: pd.DataFrame) -> tuple[list[str], Ints]:
    """The distinct ids as they are written, and each row's two positions among them."""
    cells = [x if x.dtype == object else as_text(x) for _, x in ends.items()]
    codes, written = pd.factorize(np.concatenate(cells))
    links = codes.astype(np.int32).reshape(2, -1).T
    # NA, which an id that could not be mapped leaves, would become a gene with very many links.
    is_blank = np.array([gene in NO_ID for gene in written], dtype=bool)
    faulty = np.flatnonzero(is_blank[links].any(axis=1))
    remedy = "mend or remove it"
    if len(links) and any(_FRACTION.fullmatch(gene) for gene in written[links[0]]):
        faulty, remedy = np.array([0]), "call the columns of genes gene1 and gene2"
    if len(faulty):
        raise EnrichbenchError(
            f"{source_of(ends)}: {place(ends, ends.index[faulty[0]])} should have two gene ids, "
            f"but has {written[links[faulty[0]]].tolist()}; {remedy}"
        )
    return written.tolist(), links


def _strong_links(
    links: Ints, table: pd.DataFrame, layout: _Layout, min_score: float | None, log: ImportLog
) -> Ints:
    """The links whose score is at least `min_score`."""
    source, names, columns = source_of(table), list(table.columns), sampled_columns(table)
    # Unnamed numbers before the genes are those of the rows.
    first = 0 if layout.has_header and names[0] else layout.ends[0]
    numeric = [
        i for i in range(first, len(names)) if i not in layout.ends and mostly_numbers(columns[i])
    ]
    headed = [i for key in SCORE_HEADINGS for i in numeric if heading(names[i]) == key]
    if min_score is None:
        if headed:
            text = f"every link is used, whatever its {names[headed[0]]}"
            log.notice(source, f"{text}; --min-score sets a cut-off")
        return links
    if not headed and len(numeric) != 1:
        cause = "several columns could be the score" if numeric else "it has no column of scores"
        raise EnrichbenchError(
            f"{source}: {cause}; --min-score needs one called score. {its_columns(names)}"
        )
    scores = read_numbers(table.iloc[:, (headed or numeric)[:1]])[:, 0]
    if len(unscored := table.index[np.isnan(scores)]):
        text = f"{counted(len(unscored), 'link')} without a score left out"
        log.notice(source, f"{text}, the first at {place(table, unscored[0])}")
    strong = links[scores >= min_score]
    if not len(strong):
        raise EnrichbenchError(f"{source}: no link has a score of at least {min_score:g}")
    rows = counted(len(links), "row")
    log.notice(source, f"{len(strong):,} of {rows} have a score of at least {min_score:g}")
    return strong


def require_network_genes(network: Network, sets: GeneSets, source: str) -> None:
    """Refuse a network that has none of the sets' genes."""
    if not sets.over(network.genes).nnz:
        raise EnrichbenchError(
            f"{source}: no gene in common with the sets; it has ids such as "
            f"{listing(network.genes[-3:])}, and they such as {listing(sets.genes[-3:])}"
        )
