"""The sheet of an Excel workbook that holds the data, as a DataFrame."""

import io
import warnings
import zipfile
from typing import Any
from unicodedata import normalize

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.io.files import require_size
from enrichbench.io.import_log import ImportLog
from enrichbench.io.roles import pasteable

# A sheet with this many times the cells of any other is the data, and the others are notes.
DOMINANCE = 5
# About what a cell takes in a workbook's XML. Empty cells count too, as a frame has them all.
CELL_BYTES = 20
_STRICT, _USUAL = b"http://purl.oclc.org/ooxml/", b"http://schemas.openxmlformats.org/"
STRICT_NAMESPACES = {
    _STRICT + b"spreadsheetml/main": _USUAL + b"spreadsheetml/2006/main",
    _STRICT + b"officeDocument/relationships": _USUAL + b"officeDocument/2006/relationships",
}


def read_workbook(
    content: bytes, source: str, sheet: str | None, sheet_option: str | None, log: ImportLog
) -> pd.DataFrame:
    """The typed cells of the sheet called `sheet`, or else of the only large one, by row number."""
    sheets = read_worksheets(content, source, sheet)
    sizes = {name: cells.count().sum() for name, cells in sheets.items()}
    largest, *others = sorted(sheets, key=lambda name: -sizes[name])
    if others and sizes[largest] < DOMINANCE * sizes[others[0]]:
        remedy = "save that one as a file of its own"
        if sheet_option:
            remedy = f"choose one, as in {pasteable(sheet_option.format(largest))}"
        raise EnrichbenchError(
            f"{source}: any of the sheets {listing(sheets, 20)} could be meant; {remedy}"
        )
    if others:
        log.notice(source, f"read the largest sheet, {largest}, and not {listing(others)}")
    return sheets[largest]


def read_worksheets(
    content: bytes, source: str, wanted: str | None = None
) -> dict[str, pd.DataFrame]:
    """The cells of each visible sheet that has any, or only those of the sheet that is `wanted`."""
    try:
        sheets = _read_sheets(content, source, wanted)
    except (EnrichbenchError, MemoryError):
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise EnrichbenchError(
            f"{source}: not a readable .xlsx workbook; if it is an archive, unpack it first"
        ) from None
    if not (filled := {name: cells for name, cells in sheets.items() if len(cells)}):
        raise EnrichbenchError(f"{source}: the file is empty")
    return filled


def _in_usual_dialect(archive: zipfile.ZipFile) -> bytes:
    """A workbook that Excel saved as Strict Open XML, in which openpyxl would find no sheet."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            for strict, usual in STRICT_NAMESPACES.items():
                part = part.replace(strict, usual)
            copy.writestr(name, part)
    return stream.getvalue()


def _read_sheets(content: bytes, source: str, wanted: str | None) -> dict[str, pd.DataFrame]:
    import openpyxl

    stored_bytes = len(content)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        require_size(source, sum(each.file_size for each in archive.infolist()), stored_bytes)
        if any(strict in archive.read("_rels/.rels") for strict in STRICT_NAMESPACES):
            content = _in_usual_dialect(archive)
    # The warnings are about styles, which are not read.
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        if wanted is None:
            sheets = [each for each in book.worksheets if each.sheet_state == "visible"]
        else:
            sheets = [_named_sheet(book.worksheets, wanted, source)]
        return {each.title: _cells(each, source, stored_bytes) for each in sheets}


def _named_sheet(sheets: list[Any], wanted: str, source: str) -> Any:
    """The sheet with this name, or else with this number, counted from 1."""
    by_name = {str(number): each for number, each in enumerate(sheets, start=1)}
    by_name |= {each.title.strip().lower(): each for each in sheets}
    if wanted.strip().lower() not in by_name:
        raise EnrichbenchError(f"{source}: {unknown('sheet', wanted, (x.title for x in sheets))}")
    return by_name[wanted.strip().lower()]


def _cells(sheet: Any, source: str, stored_bytes: int) -> pd.DataFrame:
    """A sheet's cells. `pandas.read_excel` would fill memory to reach one distant cell."""
    sheet.reset_dimensions()  # Some programs declare a range that is not the data's.
    rows, width = {}, 1
    for number, row in enumerate(sheet.iter_rows(values_only=True), start=1):
        if row.count(None) < len(row):
            # macOS saves an accent apart from its letter.
            rows[number] = [normalize("NFC", x) if isinstance(x, str) else x for x in row]
            width = max(width, len(row))
        require_size(source, CELL_BYTES * max(number, len(rows) * width), stored_bytes)
    return pd.DataFrame(list(rows.values()), index=list(rows), dtype=object)
