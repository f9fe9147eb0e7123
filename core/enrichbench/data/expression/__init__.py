"""Expression matrices: a row for each gene, a column for each sample. One module a format."""

from pathlib import Path

from enrichbench.data.account import Account
from enrichbench.data.expression.annotated import read_h5ad
from enrichbench.data.expression.count_folder import read_count_folder
from enrichbench.data.expression.delimited import read_delimited
from enrichbench.data.expression.gct import is_gct, read_gct
from enrichbench.data.expression.raw import MAX_GENES, RawMatrix
from enrichbench.data.expression.series_matrix import is_series_matrix, read_series_matrix
from enrichbench.data.genes.columns import NO_CLUES, Clues
from enrichbench.data.text import Lines, Table, open_lines
from enrichbench.data.text.unpack import within_memory

# Text formats that announce themselves; any other text is a plain table.
ANNOUNCED = ((is_gct, read_gct), (is_series_matrix, read_series_matrix))


def read_matrix(path: Path, account: Account, clues: Clues = NO_CLUES) -> RawMatrix:
    with within_memory(path):
        if path.is_dir():
            return read_count_folder(path, account)
        if path.suffix.lower() == ".h5ad":
            return read_h5ad(path, account)
        return matrix_of_lines(open_lines(path, account, MAX_GENES), account, clues)


def is_announced(lines: Lines) -> bool:
    return any(recognises(lines) for recognises, _ in ANNOUNCED)


def matrix_of_lines(lines: Lines, account: Account, clues: Clues = NO_CLUES) -> RawMatrix:
    for recognises, read in ANNOUNCED:
        if recognises(lines):
            return read(lines, account)
    return read_delimited(Table.of(lines), account, clues)


def matrix_file(folder: Path) -> Path:
    """The matrix of a dataset's folder, which has samples.tsv beside it."""
    packed, plain = folder / "expression.tsv.gz", folder / "expression.tsv"
    return plain if plain.exists() and not packed.exists() else packed
