"""Tables for people, as TSV, and for the program to read back, as Parquet."""

import io
import re
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from enrichbench.base.cells import as_text
from enrichbench.base.errors import EnrichbenchError

_NEEDS_QUOTES = r'["\t\r\n]'


class _Column(NamedTuple):
    """A column as it is to be written, and whether any of its cells must be quoted."""

    cells: pa.Array
    needs_quotes: bool = False


def write_tsv(table: pd.DataFrame, path: Path) -> None:
    """Write a table in which no name becomes a formula when a spreadsheet opens it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    headings = [_safe_text(str(name)) for name in table.columns]
    columns = [_column(values) for _, values in table.items()]
    cells = pa.table([each.cells for each in columns], headings)
    # Arrow's writer is several times as fast as pandas', but cannot quote just some of the cells.
    # So pandas writes the headings, and the rows only of a table in which some need quotes.
    quoted_rows = len(table) if any(each.needs_quotes for each in columns) else 0
    with path.open("wb") as stream:
        head = cells.slice(0, quoted_rows).to_pandas()
        head.to_csv(stream, sep="\t", index=False, lineterminator="\n")
        plain = csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none")
        csv.write_csv(cells.slice(quoted_rows), stream, plain)


def _column(values: pd.Series) -> _Column:
    if values.dtype.kind in "iuf":
        cells = pa.array(values).cast(pa.string())
        if values.dtype.kind == "f":
            # A whole number keeps its point, so that its column is read back as it was.
            whole = pc.ascii_is_decimal(pc.ascii_ltrim(cells, "-"))
            cells = pc.binary_join_element_wise(cells, pc.if_else(whole, ".0", ""), "")
        return _Column(cells)
    is_text = pd.api.types.infer_dtype(values) == "string"
    texts = (values if is_text else values.astype("string")).to_numpy(dtype=object)
    cells = pa.array(texts, pa.string(), from_pandas=True)
    # All but a few cells begin with a letter or digit, so are no formulas, and need no quotes.
    odd = pc.match_substring_regex(cells, rf"^\W|{_NEEDS_QUOTES}").fill_null(False)
    safe = [_safe_text(value) for value in values[odd.to_numpy(zero_copy_only=False)]]
    cells = pc.replace_with_mask(cells, odd, pa.array(safe, pa.string()))
    return _Column(cells, any(re.search(_NEEDS_QUOTES, text) for text in safe))


def _safe_text(value: object) -> str:
    # A carriage return would begin a new row.
    return str(as_text(value)).replace("\r", "\n")


def write_context(folder: Path, name: str, table: pd.DataFrame) -> None:
    """Keep a table that scores and reports are made from."""
    (folder / "context").mkdir(exist_ok=True)
    # Floats seldom repeat, and looking for repeats among them would take half of the time.
    repeating = [column for column, kind in table.dtypes.items() if kind.kind != "f"]
    content = table.to_parquet(index=False, use_dictionary=repeating)
    # PyArrow would take a path for a URI.
    (folder / "context" / f"{name}.parquet").write_bytes(content)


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
