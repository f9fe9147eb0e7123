"""Tables for people, as TSV, and for the program to read back, as Parquet."""

import io
from pathlib import Path

import pandas as pd
import pyarrow as pa

from enrichbench.base.cells import as_text
from enrichbench.base.errors import EnrichbenchError


def write_tsv(table: pd.DataFrame, path: Path) -> None:
    """Write a table in which no name becomes a formula when a spreadsheet opens it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    headings = [_safe_text(str(name)) for name in table.columns]
    safe = table.apply(_safe_column)
    safe.to_csv(path, sep="\t", index=False, header=headings, lineterminator="\n")


def _safe_column(column: pd.Series) -> pd.Series:
    if column.dtype.kind != "O":
        return column
    texts = {value for value in column.tolist() if isinstance(value, str)}
    if all(_safe_text(text) == text for text in texts):
        return column
    return column.map(lambda value: _safe_text(value) if isinstance(value, str) else value)


def _safe_text(text: str) -> str:
    # The csv module quotes a line feed but not a carriage return, which would begin a new row.
    return str(as_text(text.replace("\r", "\n")))


def write_context(folder: Path, name: str, table: pd.DataFrame) -> None:
    """Keep a table that scores and reports are made from."""
    (folder / "context").mkdir(exist_ok=True)
    # PyArrow would take a path for a URI.
    (folder / "context" / f"{name}.parquet").write_bytes(table.to_parquet(index=False))


def read_context(folder: Path, required: tuple[str, ...] = ()) -> dict[str, pd.DataFrame]:
    """The tables that `write_context` kept, by name. It is an error if a `required` one is gone."""
    context = folder / "context"
    paths = {*context.glob("*.parquet"), *(context / f"{name}.parquet" for name in required)}
    tables = {}
    for path in sorted(paths):
        try:
            tables[path.stem] = pd.read_parquet(io.BytesIO(path.read_bytes()))
        except (OSError, pa.ArrowException):
            raise damaged(path) from None
    return tables


def damaged(path: Path) -> EnrichbenchError:
    """The error for a file of an output folder that is missing or cannot be read."""
    fault = "damaged; delete it, and" if path.exists() else "missing;"
    return EnrichbenchError(f"{path}: the file is {fault} repeat the command that wrote it")
