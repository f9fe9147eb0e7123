"""An analysis as an Excel workbook: the findings, a sheet for each contrast, and what was done."""

import math
import re
from pathlib import Path
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from enrichbench.output.collections import Tables
from enrichbench.output.manifest import Manifest
from enrichbench.reports.paper.paragraph import paragraph
from enrichbench.reports.parts import Report
from enrichbench.reports.privacy import without_folders

FINDINGS, ACCOUNT = "Findings", "What was done"
# Excel's limits on the name of a sheet.
LONGEST_NAME, FORBIDDEN = 31, re.compile(r"[\x00-\x1f\[\]:*?/\\']")
# Widths of columns, in letters.
NARROWEST, WIDEST, PROSE_WIDTH = 12, 45, 110


def write_workbook(path: Path, manifest: Manifest, tables: Tables) -> None:
    """Write the workbook of an analysis. No name in it can become a formula, date or number."""
    book = Workbook(write_only=True)
    _add_table(book, FINDINGS, tables["findings"])
    # Excel keeps the name History for itself.
    taken = {name.lower() for name in (FINDINGS, ACCOUNT, "History")}
    for contrast, rows in tables["results"].groupby("contrast", sort=False):
        _add_table(book, _sheet_name(str(contrast), taken), rows.dropna(axis=1, how="all"))
    _add_account(book, Report(manifest, tables, path.parent / "logs"))
    book.save(path)


def _sheet_name(contrast: str, taken: set[str]) -> str:
    """A name that Excel allows and no other sheet has. It is added to those `taken`."""
    whole = FORBIDDEN.sub(" ", contrast).strip() or "contrast"
    name, number = whole[:LONGEST_NAME], 1
    while name.lower() in taken:
        number += 1
        ending = f" ({number})"
        name = whole[: LONGEST_NAME - len(ending)] + ending
    taken.add(name.lower())
    return name


def _add_table(book: Workbook, name: str, table: pd.DataFrame) -> None:
    sheet = book.create_sheet(name)
    for number, (heading, column) in enumerate(table.items(), start=1):
        texts = [str(heading), *(x for x in column.head(100) if isinstance(x, str))]
        width = min(max(NARROWEST, max(map(len, texts)) + 3), WIDEST)
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(table.shape[1])}{len(table) + 1}"
    sheet.append([_text(sheet, heading, font=Font(bold=True)) for heading in table.columns])
    for row in zip(*(column.tolist() for _, column in table.items()), strict=True):
        sheet.append([_cell(sheet, value) for value in row])


def _add_account(book: Workbook, report: Report) -> None:
    account, manifest = report.table("account"), report.manifest
    items = account["item"]
    if account["contrast"].nunique() > 1:
        items = account["contrast"] + ": " + items
    rows = [
        ("Methods", paragraph(report)),
        *zip(items, account["value"], strict=True),
        *(("Notice", notice) for notice in manifest.notices),
    ]
    sheet = book.create_sheet(ACCOUNT)
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = WIDEST, PROSE_WIDTH
    wrapped = Alignment(wrap_text=True, vertical="top")
    # A workbook is sent to others, as a report is.
    paths = [each.path for each in manifest.inputs.values()]
    for item, value in rows:
        texts = item, without_folders(value, paths)
        sheet.append([_text(sheet, text, alignment=wrapped) for text in texts])


def _cell(sheet: Any, value: Any) -> object:
    if isinstance(value, str):
        return _text(sheet, value) if value else None
    if pd.isna(value):
        return None
    return _text(sheet, str(value)) if math.isinf(value) else value


def _text(sheet: Any, text: str, **style: object) -> object:
    """A cell of text, even if it starts with = or looks like one of Excel's errors."""
    cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", text))
    cell.data_type = "s"
    for name, value in style.items():
        setattr(cell, name, value)
    return cell
