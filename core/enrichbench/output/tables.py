"""Tables for people, as TSV, and for the program to read back, as Parquet."""

import io
from pathlib import Path

import pandas as pd
import pyarrow as pa

from enrichbench.base.cells import as_text
from enrichbench.base.errors import EnrichbenchError


def write_tsv(table: pd.DataFrame, path: Path) -> None:
    safe = table.copy()
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        safe[column] = safe[column].astype(object).map(as_text)
    path.parent.mkdir(parents=True, exist_ok=True)
    safe.rename(columns=as_text).to_csv(path, sep="\t", index=False, lineterminator="\n")


def write_context(folder: Path, name: str, table: pd.DataFrame) -> None:
    """Keep a table that scores and reports are made from."""
    (folder / "context").mkdir(exist_ok=True)
    # PyArrow would take a path for a URI.
    (folder / "context" / f"{name}.parquet").write_bytes(table.to_parquet(index=False))


def read_context(folder: Path, required: tuple[str, ...] = ()) -> dict[str, pd.DataFrame]:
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
    fault = "damaged; delete it, and" if path.exists() else "missing;"
    return EnrichbenchError(f"{path}: the file is {fault} repeat the command that wrote it")
