"""A folder with a file of counts for each sample, as from HTSeq, STAR, featureCounts or RSEM."""

from pathlib import Path

import numpy as np

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.raw import MAX_GENES, RawMatrix
from enrichbench.io.numbers import Spelling, is_number, mostly_numbers
from enrichbench.io.text import Table, open_lines
from enrichbench.io.text.rows import heading
from enrichbench.io.text.unpack import MAX_VALUES, beyond_limit, visible_files
from enrichbench.model import Floats

TRANSCRIPTS = "it has transcripts' counts; sum them to genes first, as with tximport"
CELLS = "it has single cells; give them as .h5ad, with each cell's sample, or sum them by sample"
NOT_READ = {
    **dict.fromkeys(("abundance.tsv*", "abundance.h5", "quant.sf*"), TRANSCRIPTS),
    "*matrix.mtx*": CELLS,
}
STRANDS = ("unstranded", "forward", "reverse")
# In a stranded library nearly all reads are on one strand, and otherwise half.
STRANDED_SHARE = 0.8


def read_count_folder(folder: Path, log: ImportLog) -> RawMatrix:
    for pattern, cause in NOT_READ.items():
        if any(folder.glob(pattern)) or any(folder.glob(f"*/{pattern}")):
            raise EnrichbenchError(f"{folder}: {cause}")
    genes: list[str] = []
    names: list[str] = []
    columns, others = [], []
    for path in visible_files(folder):
        if (found := _count_table(path)) is None:
            others.append(path.name)
            continue
        if not (counts := _counts(*found)):
            raise EnrichbenchError(f"{path}: there is a header but no gene")
        genes = genes or list(counts)
        if names and (odd := sorted(counts.keys() ^ set(genes))):
            raise EnrichbenchError(
                f"{path}: its genes are not those of {names[0]} ({listing(odd)} in only one); "
                "a file is cut short, or was counted with another annotation"
            )
        names.append(path.name)
        columns.append(np.array([counts[gene] for gene in genes]))
        if columns[-1].shape != columns[0].shape:
            raise EnrichbenchError(f"{path}: it is not from the same program as {names[0]}")
        if len(genes) * len(names) > MAX_VALUES:
            raise beyond_limit(folder, f"{MAX_VALUES:,} values")
    if not names:
        raise EnrichbenchError(f"{folder}: no file in it has one column of genes and one of counts")
    if others:
        log.notice(folder, f"not read as one sample's counts: {listing(others)}")
    values = np.stack(columns, axis=1)
    strand = _strand(values[[not x.startswith("N_") for x in genes]], folder, log)
    return RawMatrix(str(folder), genes, names, values[:, :, strand])


def _strand(values: Floats, folder: Path, log: ImportLog) -> int:
    """Which of STAR's three counts suits the libraries."""
    if values.shape[2] == 1:
        return 0
    _, forward, reverse = np.nansum(values, axis=0).T
    least = STRANDED_SHARE * (forward + reverse)
    if len(kinds := set(np.select([forward > least, reverse > least], [1, 2]).tolist())) > 1:
        found = listing(STRANDS[kind] for kind in sorted(kinds))
        raise EnrichbenchError(f"{folder}: its libraries differ in strand ({found}); make a matrix")
    log.notice(folder, f"STAR's {STRANDS[min(kinds)]} counts are used, as the reads show")
    return min(kinds)


def _count_table(path: Path) -> tuple[Table, list[int]] | None:
    """A file's table and its columns of counts, or None for a log or a sheet."""
    try:
        table = Table.of(open_lines(path, max_lines=MAX_GENES))
    except EnrichbenchError:
        return None
    last, names = table.head[-1].extent - 1, [heading(x) for x in table.head[0].cells]
    if (names[0], last) == ("nunmapped", 3):
        return table, [1, 2, 3]
    if names[0] == "geneid" and "expectedcount" in names[: last + 1]:
        return table, [names.index("expectedcount")]
    if names[0] == "geneid" and names[last - 1 : last] == ["length"]:
        return table, [last]
    numeric = [
        mostly_numbers(row.cells[i] for row in table.head if i < len(row.cells))
        for i in range(1, last + 1)
    ]
    # htseq-count --additional-attr puts names between the id and the count.
    alone = numeric[-1:] == [True] and sum(numeric) == 1 and names[0] != "status"
    return (table, [-1]) if alone else None


def _counts(table: Table, columns: list[int]) -> dict[str, list[float]]:
    width, counts = table.head[-1].extent, {}
    spelling = Spelling.of(table.source, (row.cells[row.extent - 1] for row in table.head))
    for row in table.rows():
        gene, filled = row.cells[0], row.cells[: row.extent]
        if row.line == table.head[0].line and not is_number(filled[-1]):
            continue
        if row.extent != width and not (gene.startswith("__") and columns == [-1]):
            raise table.wrong_width(row, width)
        if gene in counts:
            raise EnrichbenchError(f"{table.source}: line {row.line} repeats gene {gene}")
        cells = (filled[i] for i in columns)
        counts[gene] = [
            float(x) if x.isdecimal() else spelling.number(x, row.line, "2") for x in cells
        ]
    return counts
