"""Lists of genes: those of interest, and the background that they were picked from."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.gene_ids.columns import (
    NO_KNOWN_GENES,
    KnownGenes,
    fitting_columns,
    gene_column,
    plain_ids,
    sampled_columns,
)
from enrichbench.io.gene_ids.ids import NO_ID, gene_id, is_id_heading, without_versions
from enrichbench.io.gene_results.header import with_any_header
from enrichbench.io.gene_results.statistics import GeneResults
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import is_number
from enrichbench.io.tables import HEAD_ROWS, as_text, place, read_cells, read_table, source_of

LIST_TITLE = "the gene list against its background"
_WORD = re.compile(r'[^\s,;"]+')


def is_bare_list(cells: pd.DataFrame) -> bool:
    """Whether a file's cells are a gene on each line, or one line of genes."""
    if len(cells) == 1:
        return not any(map(is_id_heading, cells.iloc[0, :-1]))
    return bool(((cells != "").sum(axis=1) == 1).mean() > 0.5)


def read_bare_list(cells: pd.DataFrame, known_genes: KnownGenes, log: ImportLog) -> list[str]:
    """The genes of such a file. Only its first lines can be other than genes."""
    source = source_of(cells)
    rows = {
        line: _WORD.findall(" ".join(row))
        for line, row in zip(cells.index.tolist(), cells.to_numpy().tolist(), strict=True)
        if not row[0].startswith(("#", ">"))
    }
    if len(rows) == 1:
        return next(iter(rows.values()))
    following = list(rows.values())[1:HEAD_ROWS]
    are_numbers = all(is_number(words[0]) for words in following if words)
    for line, words in list(rows.items())[:-1]:
        text = " ".join(words)
        # R heads a single column with x.
        is_heading = is_id_heading(text) or text in ("x", "")
        cannot_be_gene = len(words) > 1 or (are_numbers and not is_number(text))
        if not (is_heading or (cannot_be_gene and words[0] not in known_genes.genes)):
            break
        if not is_heading:
            log.notice(source, f"line {line} is a title, not a gene ({text[:40]!r})")
        del rows[line]
    if noted := [line for line, words in rows.items() if len(words) > 1]:
        rests = [word for line in noted for word in rows[line][1:]]
        if 2 * sum(word in known_genes.genes for word in rests) <= len(rests):
            text = f"only the first word is a gene in {counted(len(noted), 'line')}"
            example = f"{place(cells, noted[0])}: {' '.join(rows[noted[0]])[:40]!r}"
            log.notice(source, f"{text}, such as {example}")
            rows |= {line: rows[line][:1] for line in noted}
    return [gene for words in rows.values() for gene in words]


def lists_in_columns(table: pd.DataFrame, known_genes: KnownGenes) -> dict[str, list[str]]:
    """The lists of a table that has one in each column, such as `up` and `down`; else none."""
    names, columns = list(table.columns), sampled_columns(table)
    if len(names) < 2 or len(set(names) - {""}) < len(names) or any(map(is_id_heading, names)):
        return {}
    if not all(fitting_columns(columns, [i], known_genes) for i in range(len(names))):
        return {}
    return {name: list(filter(None, as_text(table[name]))) for name in names}


def read_background(
    given: Path | pd.DataFrame | Iterable[object],
    log: ImportLog,
    known_genes: KnownGenes = NO_KNOWN_GENES,
) -> list[str]:
    """The distinct genes of a list, or of any table's column of ids."""
    if isinstance(given, Path):
        cells = read_cells(given, log)
        if is_bare_list(cells):
            return distinct_ids(read_bare_list(cells, known_genes, log), str(given), log)
        table = with_any_header(cells, log)
    elif isinstance(given, pd.DataFrame):
        table = read_table(given, name="background", keep_numbers=True)
    else:
        return distinct_ids(given, "background", log)
    genes = list(table.iloc[:, gene_column(table, known_genes)])
    return distinct_ids(plain_ids(genes, known_genes), source_of(table), log)


def distinct_ids(written: Iterable[object], source: str, log: ImportLog) -> list[str]:
    genes = [gene_id(str(gene)) for gene in written]
    bare = without_versions([gene for gene in genes if gene not in NO_ID], source, log)
    if not bare:
        raise EnrichbenchError(f"{source}: it lists no gene")
    return list(dict.fromkeys(bare))


class Background:
    """The genes that lists were picked from. `source` is the name of their file."""

    def __init__(self, genes: list[str], source: str) -> None:
        self._genes, self._source, self._known = genes, source, set(genes)
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for gene in genes:
            self._spellings[gene.lower()].append(gene)

    def listed(self, written: Iterable[object], source: str, log: ImportLog) -> list[str]:
        """The genes of a list that are in the background. The log is told of the others."""
        listed = self._in_own_case(distinct_ids(written, source, log), source, log)
        outside = [gene for gene in listed if gene not in self._known]
        if self._known <= set(listed):
            raise EnrichbenchError(
                f"{source}: it has every gene of the background, {self._source}; the background "
                "is all the genes that could have been listed, so the two may be swapped"
            )
        if 2 * len(outside) > len(listed):
            raise EnrichbenchError(
                f"{source}: most of its genes ({listing(outside, 3)}) are not in the background, "
                f"{self._source}, which has ids such as {listing(self._genes[:3])}"
            )
        if outside:
            text = f"{counted(len(outside), 'listed gene')} not in the background left out"
            log.notice(source, f"{text}: {listing(outside)}")
        return [gene for gene in listed if gene in self._known]

    def _in_own_case(self, listed: list[str], source: str, log: ImportLog) -> list[str]:
        """The listed genes in the background's letter case, as both are of one experiment."""
        respelt = [own[0] if len(own := self._spellings[x.lower()]) == 1 else x for x in listed]
        if changed := [f"{a} is {b}" for a, b in zip(listed, respelt, strict=True) if a != b]:
            text = "matched to the background ignoring letter case"
            log.notice(source, f"{text}: {listing(changed, 3)}")
        return respelt


def list_results(
    written: Iterable[object], background: list[str], sources: tuple[str, str], log: ImportLog
) -> GeneResults:
    """A row for each gene of the background, which says whether it is in the list."""
    source, background_source = sources
    listed = Background(background, background_source).listed(written, source, log)
    table = pd.DataFrame({"gene": background})
    table["listed"] = table["gene"].isin(listed)
    return GeneResults(background_source, LIST_TITLE, table)
