"""Tables for people, as TSV, and for the program to read back, as Parquet."""

import io
import re
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from enrichbench.base.cells import as_text
from enrichbench.base.errors import EnrichbenchError

ROWS_AT_ONCE = 20_000
_NEEDS_QUOTES = re.compile(r'["\t\r\n]')


def write_tsv(table: pd.DataFrame, path: Path) -> None:
    """pandas' own writer takes four times as long, and Arrow's quotes either all text or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as stream:
        stream.write("\t".join(map(_cell, table.columns)).encode() + b"\n")
        for start in range(0, len(table) if table.size else 0, ROWS_AT_ONCE):
            columns = [_cells(each) for _, each in table.iloc[start : start + ROWS_AT_ONCE].items()]
            lines = pc.binary_join_element_wise(*columns, "\t", null_handling="replace")
            whole = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")
            stream.writelines([whole[0].as_buffer(), b"\n"])


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype.kind in "iuf":
        text = pa.array(column.to_numpy(), from_pandas=True).cast(pa.string())
        # A whole number keeps its point, so that the column is read back as it was.
        whole = pc.ascii_is_decimal(pc.ascii_ltrim(text, "-"))
        point = pc.if_else(whole, ".0" if column.dtype.kind == "f" else "", "")
        return pc.binary_join_element_wise(text, point, "")
    values = column.to_numpy(dtype=object)
    if pd.api.types.infer_dtype(values) != "string":
        return pa.array(list(map(_cell, values)), pa.string(), mask=column.isna().to_numpy())
    text = pa.array(values, pa.string(), from_pandas=True)
    odd = pc.match_substring_regex(text, rf"^\W|{_NEEDS_QUOTES.pattern}").fill_null(False)
    mended = pa.array(list(map(_cell, text.filter(odd).to_pylist())), pa.string())
    return pc.replace_with_mask(text, odd, mended)


def _cell(value: object) -> str:
    text = str(as_text(value))
    return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text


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
