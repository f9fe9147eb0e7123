"""The one way from a file or a user's DataFrame to a table. pandas does the parsing.

A table is a DataFrame whose cells are trimmed text, with '' for an empty one. Its index has a
file's line numbers, or the labels of the user's own rows, so that `place` can say where a fault is.
"""

import warnings
from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from statistics import mode

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.files import within_memory
from enrichbench.io.import_log import ImportLog
from enrichbench.io.input_file import File, InputFile, open_file, read_bytes, read_text
from enrichbench.io.parsing import parse_cells, separator_of
from enrichbench.io.roles import heading
from enrichbench.io.titles import HEAD_ROWS, filled, title_lines

__all__ = [
    "HEAD_ROWS",
    "File",
    "InputFile",
    "Tabular",
    "as_text",
    "header_of",
    "heading",
    "named_columns",
    "open_file",
    "place",
    "read_bytes",
    "read_cells",
    "read_head",
    "read_table",
    "read_text",
    "require_whole_rows",
    "source_of",
    "with_header",
    "with_names",
]

Tabular = File | pd.DataFrame | pd.Series
HEAD_BYTES = 50_000
FEWEST_TRIMMED_ROWS = 3


def read_table(
    given: Tabular,
    required: Sequence[str] = (),
    *,
    name: str = "the table",
    log: ImportLog | None = None,
    keep_numbers: bool = False,
) -> pd.DataFrame:
    """A table with a header, from a file or from the user's DataFrame or Series.

    Row names are a column, called '' unless they have a heading. If any columns are `required`,
    the names are those of `named_columns`. `name` is what messages call a DataFrame. With
    `keep_numbers`, its numeric columns stay numeric.
    """
    if isinstance(given, pd.DataFrame | pd.Series):
        table = _of_frame(given, name, keep_numbers)
    else:
        file = open_file(given, log)
        # Below a header of one column, commas and spaces are part of the values.
        is_one_column = [file.first_line().strip().lower()] == list(required)
        cells = read_cells(file, log, separator="\t" if is_one_column else None)
        table = with_header(cells, required, log)
    return named_columns(table, required) if required else table


def _of_frame(given: pd.DataFrame | pd.Series, name: str, keep_numbers: bool) -> pd.DataFrame:
    frame = given.to_frame(given.name or "") if isinstance(given, pd.Series) else given
    # Of several levels of headings, one that tells all columns apart is enough.
    levels = map(frame.columns.get_level_values, reversed(range(frame.columns.nlevels)))
    headings = next(
        (level for level in levels if level.is_unique and "" not in level), frame.columns
    )
    names = [" ".join(map(str, x)) if isinstance(x, tuple) else str(x) for x in headings]
    table = frame.copy(deep=False)
    table.index, table.columns = pd.RangeIndex(len(frame)), pd.RangeIndex(len(names))
    if not isinstance(frame.index, pd.RangeIndex) or frame.index.name is not None:
        names = [str(level or "") for level in frame.index.names] + names
        # pandas warns of frames that hold each column apart, as those from read_csv do.
        with warnings.catch_warnings(action="ignore", category=pd.errors.PerformanceWarning):
            for level in range(frame.index.nlevels):
                table.insert(level, -1 - level, frame.index.get_level_values(level))
    for column, dtype in table.dtypes.items():
        if not (keep_numbers and dtype.kind in "iuf"):
            table[column] = _numbers_or_text(table[column], keep_numbers)
    table.index = frame.index.to_flat_index().rename("row")
    table.columns = pd.Index([each.strip() for each in names], dtype=object)
    table.attrs = {"source": name}
    return table


def _numbers_or_text(column: pd.Series, keep_numbers: bool) -> pd.Series:
    typed = column.infer_objects()
    return typed if keep_numbers and typed.dtype.kind in "iuf" else as_text(column)


def as_text(column: pd.Series) -> pd.Series:
    """A column's cells as trimmed text, with '' for a missing one and 7157 for 7157.0."""
    if column.dtype == object and pd.api.types.infer_dtype(column, skipna=False) == "string":
        texts = np.array(list(map(str.strip, column.to_numpy())), dtype=object)
    else:
        codes, values = pd.factorize(column.map(_hashable) if column.dtype == object else column)
        whole = (int(x) if isinstance(x, float) and x.is_integer() else x for x in values)
        # A missing cell has the code -1, which picks the last text.
        texts = np.array([*(str(value).strip() for value in whole), ""], dtype=object)[codes]
    return pd.Series(texts, column.index, dtype=object, name=column.name)


def _hashable(cell: object) -> object:
    """A cell that holds a list of genes becomes the text that a file would have."""
    return ";".join(map(str, cell)) if isinstance(cell, list | tuple | set | np.ndarray) else cell


def read_cells(
    path: File,
    log: ImportLog | None = None,
    *,
    separator: str | None = None,
    quoted: bool = True,
    comments: tuple[str, ...] = (),
    titles: bool = True,
    after: int = 0,
    rows: int | None = None,
    numeric: Collection[int] = (),
    decimal: str = ".",
) -> pd.DataFrame:
    """A file's rows, its header among them, in columns numbered from 0. Short rows are padded.

    Blank lines are left out, and so are lines that start with one of the format's own `comments`.
    With `titles`, so are titles and remarks that cannot be rows of the table, with a notice.
    `quoted` is false for formats in which a quote is an ordinary character. Only `rows` lines are
    read, from below line `after`. The columns in `numeric` are parsed as numbers with the mark
    `decimal`, unless they hold anything else.
    """
    file = open_file(path, log)
    with within_memory(file.source):
        if file.worksheet is None:
            separator = separator or separator_of(file, comments)
            cells, fields = parse_cells(file, separator, quoted, after, rows, numeric, decimal)
        else:
            cells = file.worksheet.loc[after + 1 :].iloc[:rows].copy()
            for column in cells:
                cells[column] = _numbers_or_text(cells[column], column in numeric)
            fields = pd.Series(cells.shape[1], cells.index)
        cells.index.name = "line"
        cells.attrs = {"source": file.source, "separator": separator or "\t"}
        cells = _without_blank_rows(cells)
        if comments and len(cells):
            cells = cells[~as_text(cells[0]).str.startswith(comments)]
        if titles and len(cells):
            lines = title_lines(cells, fields, cells.attrs["separator"], at_top=not after)
            cells = _without_lines(cells, lines, log or ImportLog())
        if cells.empty and not after:
            raise EnrichbenchError(f"{file.source}: the file is empty")
    # pandas pads a short row, so what `require_whole_rows` needs to know is kept here.
    widths = fields[cells.index[0 if after else 1 :]]
    firsts = widths.drop_duplicates()
    counts = widths.value_counts()[firsts.to_numpy()]
    cells.attrs["widths"] = list(zip(firsts.tolist(), firsts.index, counts, strict=True))
    cells.attrs["last"] = list(widths.tail(1).items())
    return cells


def read_head(path: File, log: ImportLog | None = None, rows: int = HEAD_ROWS) -> pd.DataFrame:
    """The first rows of `read_cells`, which show a table's layout. Of long rows there are fewer."""
    file = open_file(path, log)
    fitting = file.content.count(b"\n", 0, HEAD_BYTES)
    return read_cells(file, log, rows=min(rows, max(fitting, 20)) if file.content else rows)


def _without_blank_rows(cells: pd.DataFrame) -> pd.DataFrame:
    if cells.empty or not (starts_empty := ~filled(cells[[0]])[:, 0]).any():
        return cells
    suspects = cells[starts_empty]
    blank = suspects.index[filled(suspects).sum(axis=1) == 0]
    return cells.drop(blank) if len(blank) else cells


def _without_lines(cells: pd.DataFrame, lines: list[int], log: ImportLog) -> pd.DataFrame:
    if not lines:
        return cells
    what = "line {} is a title or comment" if len(lines) == 1 else "lines {} are titles or comments"
    example = " ".join(map(str, cells.loc[lines[0]].dropna())).strip()[:40]
    log.notice(source_of(cells), f"{what.format(listing(lines))}, not data ({example!r})")
    return cells.drop(lines)


def header_of(cells: pd.DataFrame) -> list[str]:
    """The names that the first row gives. R's write.table leaves out the heading of row names."""
    extents = cells.shape[1] - filled(cells.head(HEAD_ROWS))[:, ::-1].argmax(axis=1)
    names = cells.iloc[0, : extents[0]].tolist()
    if len(extents) > 1 and mode(extents[1:]) == len(names) + 1 and names[0]:
        return ["", *names]
    return names


def with_header(
    cells: pd.DataFrame, required: Sequence[str] = (), log: ImportLog | None = None
) -> pd.DataFrame:
    """The rows of `read_cells` below the header: the first row, or the first with `required`."""
    rows = cells.head(HEAD_ROWS if required else 1).to_numpy()
    fitting = (i for i, row in enumerate(rows) if set(required) <= {x.lower() for x in row})
    start = next(fitting, 0)
    if start and log is not None:
        text = f"{counted(start, 'line')} above the header in line {cells.index[start]} skipped"
        log.notice(source_of(cells), text)
    return with_names(cells.iloc[start + 1 :], header_of(cells.iloc[start:]))


def with_names(cells: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Rows of `read_cells` under these names. Empty columns that have no name are left out."""
    beyond = filled(cells.iloc[:, len(names) :])
    if beyond.any():
        row = int(beyond.any(axis=1).argmax())
        count = len(names) + int(np.flatnonzero(beyond[row])[-1]) + 1
        raise _wrong_width(cells, cells.index[row], count, len(names))
    if cells.shape[1] != len(names):
        cells = cells.reindex(columns=range(len(names)), fill_value="")
    kept = [i for i, name in enumerate(names) if name or filled(cells[[i]]).any()]
    table = cells[kept] if len(kept) < len(names) else cells.copy(deep=False)
    table.columns = pd.Index([names[i] for i in kept], dtype=object)
    return table


def named_columns(table: pd.DataFrame, required: Sequence[str] = ()) -> pd.DataFrame:
    """The table under lower-case names, each of which it has once, and with all of `required`."""
    names = [name.lower() for name in table.columns]
    # A column that was kept beside the index made of it is there twice.
    if names and names[0] in names[1:]:
        copy = table.iloc[:, names.index(names[0], 1)]
        if copy.equals(table.iloc[:, 0]):
            table, names = table.iloc[:, 1:], names[1:]
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise EnrichbenchError(
            f"{source_of(table)}: more than one column is called {listing(repeated)}"
        )
    if missing := [name for name in required if name not in names]:
        raise EnrichbenchError(
            f"{source_of(table)}: no column {listing(missing)}; it has "
            f"{listing(filter(None, names), 8)}"
        )
    table = table.set_axis(pd.Index(names, dtype=object), axis=1)
    return table.loc[:, ~table.columns.duplicated()]


def require_whole_rows(
    table: pd.DataFrame, last_only: bool = False, log: ImportLog | None = None
) -> None:
    """Refuse a file in which a line has fewer fields than the table, as when it is cut short.

    Some programs leave out a row's last fields if they are empty. That shows in several short rows
    among whole ones, and is accepted.
    """
    width, widths = table.shape[1], table.attrs.get("widths", [])
    short = [(line, fields, count) for fields, line, count in widths if fields < width]
    total = sum(count for _, _, count in short)
    is_habit = total >= FEWEST_TRIMMED_ROWS and len(short) < len(widths)
    # Between spaces, an empty field cannot be placed.
    if is_habit and table.attrs["separator"] != " ":
        if log is not None:
            text = f"{total:,} lines, from line {short[0][0]} on, lack their last fields"
            log.notice(source_of(table), f"{text}, which were taken as empty")
        return
    for line, fields, *_ in table.attrs.get("last", []) if last_only else short:
        if fields < width:
            raise _wrong_width(table, line, fields, width)


def _wrong_width(table: pd.DataFrame, line: int, count: int, width: int) -> EnrichbenchError:
    return EnrichbenchError(f"{source_of(table)}: line {line} has {count} fields, not {width}")


def source_of(table: pd.DataFrame | pd.Series) -> str:
    """What messages call a table, or a part of one: its file, or the name of its argument."""
    return str(table.attrs.get("source", "the table"))


def place(table: pd.DataFrame | pd.Series, label: Hashable) -> str:
    """Where the row with this label is: `line 12` in a file, or `row TP53` in a user's frame."""
    return f"{table.index.name or 'row'} {label}"
