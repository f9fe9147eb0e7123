"""Delimited text into cells, by pandas, with the line on which each row begins."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import islice, repeat
from typing import Any

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.files import beyond_limit, require_size
from enrichbench.io.input_file import InputFile
from enrichbench.io.titles import REMARK_STARTS

SEPARATORS = "\t;,| "
MAX_COLUMNS = 100_000
CHUNK_CELLS = 4_000_000


def separator_of(file: InputFile, comments: tuple[str, ...]) -> str:
    """The separator that divides the first lines most evenly."""
    remarks = (*REMARK_STARTS, *comments)
    rows = (line for line in file.lines() if line.strip() and not line.startswith(remarks))
    lines = [re.sub(r'"[^"]*"', "q", line[:100_000].strip(" ")) for line in islice(rows, 50)]

    def evenness(separator: str) -> tuple[bool, ...]:
        counts = Counter(line.count(separator) for line in lines)
        del counts[0]
        most, alike = len(lines) / 2, max(counts.values(), default=0)
        # A tab is never part of a value, whereas commas and spaces may be.
        tabs = separator == "\t" and counts.total() >= most
        throughout = alike == len(lines) and separator in ",;"
        # In a list of genes, only a title has spaces.
        divides = counts.total() >= most or (separator != " " and bool(counts))
        return tabs, alike >= most, throughout, divides

    return max(SEPARATORS, key=evenness)


def parse_cells(
    file: InputFile,
    separator: str,
    quoted: bool,
    after: int,
    rows: int | None,
    numeric: Collection[int],
    decimal: str,
) -> tuple[pd.DataFrame, pd.Series]:
    """The cells by line number, and how many fields each line has at most."""
    stream = io.BytesIO(file.content)
    start = sum(map(len, islice(stream, after)))
    # A quoted cell may span lines, so more lines are measured than rows are wanted.
    lines, mark = islice(stream, rows and 5 * rows + 10), separator.encode()
    if separator == " ":
        fields = pd.Series(np.fromiter((len(line.split()) for line in lines), np.int32))
    else:
        fields = pd.Series(np.fromiter(map(bytes.count, lines, repeat(mark)), np.int32) + 1)
    fields.index += after + 1
    width = int(fields.max()) if len(fields) else 0
    if not width:
        return pd.DataFrame(), fields
    if width > MAX_COLUMNS:
        raise beyond_limit(file.source, f"{MAX_COLUMNS:,} columns")
    require_size(file.source, width * len(fields), len(file.content))
    if quoted and rows is None and not file.content.endswith(b"\n"):
        # A file is cut short in its last line, where quoted separators must not hide it.
        last = file.content[file.content.rfind(b"\n") + 1 :].decode()
        with suppress(csv.Error):
            fields.iloc[-1] = min(
                fields.iloc[-1], len(next(csv.reader([last], delimiter=separator)))
            )
    texts = sorted(set(range(width)).difference(numeric))
    missing: Any = {column: ["", "NA", "NaN", "nan"] for column in numeric}
    # Both keep text as it is. A dtype is quicker for each cell, and converters for each column.
    is_all_text = not numeric and rows is None
    stream.seek(start)
    try:
        # pandas warns of numeric columns that turn out to hold text, and of many columns of text.
        with warnings.catch_warnings(action="ignore"):
            chunks = pd.read_csv(
                stream,
                sep=r"\s+" if separator == " " else separator,
                names=range(width),
                index_col=False,
                nrows=rows,
                dtype=object if is_all_text else None,
                converters=None if is_all_text else dict.fromkeys(texts, str),
                decimal=decimal,
                keep_default_na=False,
                na_values=missing,
                quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
                skipinitialspace=True,
                skip_blank_lines=False,
                chunksize=1 + CHUNK_CELLS // width if numeric else len(fields),
            )
            cells = _joined(chunks, len(fields), sorted(i for i in numeric if i < width))
    except pd.errors.ParserError as error:
        found = re.search(r"(?:row|line) (\d+)", str(error))
        line = f"line {after + int(found[1]) + 1}" if found else "a line"
        raise EnrichbenchError(f"{file.source}: {line} has an unclosed quote") from None
    texts = [i for i, dtype in enumerate(cells.dtypes) if dtype.kind not in "iuf"]
    cells.index = fields.index[: len(cells)]
    if len(cells) < len(fields) and b'"' in file.content:
        cells, fields = _renumbered(cells, cells[texts], fields, separator, file.source)
    return _trimmed(cells, texts, decimal), fields


def _joined(chunks: Iterable[pd.DataFrame], most_rows: int, numeric: list[int]) -> pd.DataFrame:
    """The chunks as one frame, with all its numbers in one array, so that they are held once."""
    if not numeric:
        return next(iter(chunks))
    values, others, end = np.empty((most_rows, len(numeric)), order="F"), [], 0
    for chunk in chunks:
        start, end = end, end + len(chunk)
        is_parsed = np.zeros(chunk.shape[1], dtype=bool)
        is_parsed[numeric] = [dtype.kind in "iuf" for dtype in chunk.dtypes.to_numpy()[numeric]]
        texts = {i: chunk.pop(i) for i in chunk.columns[~is_parsed]}
        others.append(pd.DataFrame(texts, chunk.index, dtype=object))
        if is_parsed[numeric].all():
            values[start:end] = chunk.to_numpy()
        else:
            values[start:end] = np.nan
            values[start:end, is_parsed[numeric]] = chunk.to_numpy()
    cells = pd.DataFrame(values[:end], columns=numeric, copy=False)
    for i, column in pd.concat(others).sort_index(axis=1).items():
        if i in cells:
            cells[i] = column.where(column.notna(), cells[i])
        else:
            cells.insert(int(str(i)), i, column)
    return cells


def _trimmed(cells: pd.DataFrame, texts: list[int], decimal: str) -> pd.DataFrame:
    """The cells with their text trimmed. Parts of a numeric column may have been parsed."""

    def text(cell: object) -> str:
        if isinstance(cell, str):
            return cell.strip()
        return "" if cell != cell else str(cell).removesuffix(".0").replace(".", decimal)

    values = (cells[texts] if len(texts) < cells.shape[1] else cells).to_numpy(object)
    is_text = pd.api.types.infer_dtype(values.ravel(), skipna=False) == "string"
    trimmed = np.array(list(map(str.strip if is_text else text, values.ravel())), dtype=object)
    trimmed = trimmed.reshape(values.shape)
    if len(texts) == cells.shape[1]:
        return pd.DataFrame(trimmed, cells.index, dtype=object)
    for i, column in enumerate(texts):
        cells[column] = pd.Series(trimmed[:, i], cells.index, dtype=object)
    return cells


def _renumbered(
    cells: pd.DataFrame, texts: pd.DataFrame, fields: pd.Series, separator: str, source: str
) -> tuple[pd.DataFrame, pd.Series]:
    """Give each row the number of its first line, where quoted cells span several lines."""
    joined = ["".join(map(str, row)) for row in texts.to_numpy(object)]
    breaks = np.array([row.count("\n") for row in joined])
    cells.index += np.cumsum(breaks) - breaks
    usual = int(fields.mode().max())
    for i in np.flatnonzero(breaks):
        # Two stray quotes would otherwise swallow the rows between them.
        inner = {line.count(separator) + 1 for line in joined[i].split("\n")[1:-1]}
        if "\t" in joined[i] or inner == {usual}:
            raise EnrichbenchError(f"{source}: line {cells.index[i]} has an unclosed quote")
        fields[cells.index[i]] = usual
    return cells, fields
