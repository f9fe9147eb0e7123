"""Expression matrices: a row for each gene, a column for each sample. One module a format."""

from pathlib import Path

from enrichbench.io.gene_ids.columns import NO_CLUES, Clues
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.annotated import read_h5ad
from enrichbench.io.matrices.count_folder import read_count_folder
from enrichbench.io.matrices.delimited import read_delimited
from enrichbench.io.matrices.gct import is_gct, read_gct
from enrichbench.io.matrices.raw import MAX_GENES, RawMatrix
from enrichbench.io.matrices.series_matrix import is_series_matrix, read_series_matrix
from enrichbench.io.text import Lines, Table, open_lines
from enrichbench.io.text.unpack import within_memory

# Text formats that announce themselves; any other text is a plain table.
ANNOUNCED = ((is_gct, read_gct), (is_series_matrix, read_series_matrix))


def read_matrix(path: Path, log: ImportLog, clues: Clues = NO_CLUES) -> RawMatrix:
    with within_memory(path):
        if path.is_dir():
            return read_count_folder(path, log)
        if path.suffix.lower() == ".h5ad":
            return read_h5ad(path, log)
        return matrix_of_lines(open_lines(path, log, MAX_GENES), log, clues)


def is_announced(lines: Lines) -> bool:
    return any(recognises(lines) for recognises, _ in ANNOUNCED)


def matrix_of_lines(lines: Lines, log: ImportLog, clues: Clues = NO_CLUES) -> RawMatrix:
    for recognises, read in ANNOUNCED:
        if recognises(lines):
            return read(lines, log)
    return read_delimited(Table.of(lines), log, clues)


def matrix_file(folder: Path) -> Path:
    """The matrix of a dataset's folder, which has samples.tsv beside it."""
    packed, plain = folder / "expression.tsv.gz", folder / "expression.tsv"
    return plain if plain.exists() and not packed.exists() else packed
