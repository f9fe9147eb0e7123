"""An Excel workbook as tab-separated text, so that every reader accepts one."""

import csv
import io
import warnings
import zipfile
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.text.unpack import beyond_limit

MAX_XML_BYTES = 2 * 10**9
MAX_CELLS = 50_000_000
# Cells carry their addresses, so a real workbook shrinks about tenfold.
MAX_SHRINKAGE = 100
SMALL_XML_BYTES = 10**7
# A sheet with this many times the cells of any other is the data; the others are notes.
DOMINANCE = 5


class Worksheet(NamedTuple):
    cells: int
    name: str
    text: str


def workbook_text(path: Path, content: bytes, log: ImportLog) -> str:
    try:
        sheets = _sheets(path, content)
    except (EnrichbenchError, MemoryError):
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise EnrichbenchError(
            f"{path}: not a readable .xlsx workbook; if it is an archive, unpack it first"
        ) from None
    if not sheets:
        raise EnrichbenchError(f"{path}: the file is empty")
    largest, *others = sorted(sheets, reverse=True)
    if others and largest.cells < DOMINANCE * others[0].cells:
        raise EnrichbenchError(
            f"{path}: any of the sheets {listing(sheet.name for sheet in sheets)} could be meant; "
            "save that one as a file of its own"
        )
    if others:
        unread = listing(sheet.name for sheet in others)
        log.notice(path, f"read the largest sheet, {largest.name}, and not {unread}")
    return largest.text


def _sheets(path: Path, content: bytes) -> list[Worksheet]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if size > min(MAX_XML_BYTES, max(SMALL_XML_BYTES, MAX_SHRINKAGE * len(content))):
            limit = f"{MAX_XML_BYTES / 1e9:g} GB or {MAX_SHRINKAGE} times its packed size"
            raise beyond_limit(path, f"a workbook, which is {limit}")
        # Counting tags takes seconds, where parsing up to the limit would take minutes.
        for member in (each for each in archive.infolist() if each.file_size > 4 * MAX_CELLS):
            with archive.open(member) as stream:
                pieces = iter(partial(stream.read, 2**24), b"")
                if sum(piece.count(b"<c") for piece in pieces) > MAX_CELLS:
                    raise beyond_limit(path, f"{MAX_CELLS:,} cells in a sheet")
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = [_sheet(path, each) for each in book.worksheets if each.sheet_state == "visible"]
    return [sheet for sheet in sheets if sheet.cells]


def _sheet(path: Path, sheet: Any) -> Worksheet:
    sheet.reset_dimensions()  # Some programs declare a range that is not the data's.
    rows, filled, width = [], 0, 0
    for row in sheet.iter_rows(values_only=True):
        text, cells = io.StringIO(), row if row.count(None) < len(row) else ()
        csv.writer(text, delimiter="\t", lineterminator="\n").writerow(cells)
        rows.append((text.getvalue()[:-1], len(cells) or 1))
        filled, width = filled + len(row) - row.count(None), max(width, rows[-1][1])
        if len(rows) * max(width, 10) > MAX_CELLS:
            raise beyond_limit(path, f"{MAX_CELLS:,} cells in a sheet")
    # A row ends at its last filled cell, which must not look like a file cut short.
    return Worksheet(filled, sheet.title, "\n".join(line + "\t" * (width - n) for line, n in rows))
