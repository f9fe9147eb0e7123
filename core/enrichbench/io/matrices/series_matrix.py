"""GEO series matrix files: a table of probes below lines that describe the samples."""

import re
from dataclasses import replace

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.delimited import read_body, split_head
from enrichbench.io.matrices.raw import NO_HINTS, Hints, RawMatrix
from enrichbench.io.matrices.tabular import matrix_of_table
from enrichbench.io.tables import InputFile, read_cells

DESCRIPTIONS = {"!Sample_title": "title", "!Sample_source_name_ch1": "source"}


def is_series_matrix(file: InputFile) -> bool:
    return file.first_line().lstrip('"').startswith(("!Series_", "!Sample_", "!series_"))


def read_series_matrix(file: InputFile, log: ImportLog, hints: Hints = NO_HINTS) -> RawMatrix:
    above, has_end = _extent(file)
    if not has_end:
        raise EnrichbenchError(f"{file.source}: the table has no end line; the file is cut short")
    head = read_cells(file, separator="\t", comments=("!",), titles=False, after=above, rows=50)
    if len(head) < 2:
        raise EnrichbenchError(
            f"{file.source}: the series matrix holds no values, as is usual for sequencing; "
            "use the counts among the series' supplementary files"
        )
    table = read_body(file, *split_head(head, log), log, comments=("!",))
    raw = matrix_of_table(table, log, replace(hints, columns={"id": table.columns[0]}))
    # GEO quotes its descriptions without escaping the quotes within them.
    notes = read_cells(file, separator="\t", quoted=False, titles=False, rows=above)
    sheet = _sheet([[cell.strip('" ') for cell in row] for row in notes.to_numpy()])
    return replace(raw, sheet=sheet if "sample" in sheet else None, intensities=True)


def _extent(file: InputFile) -> tuple[int, bool]:
    """How many lines are above the table, and whether the table has its end line."""
    end = "!series_matrix_table_end"
    if file.worksheet is None:
        lines, has_end = enumerate(file.lines(), start=1), end.encode() in file.content
    else:
        first = file.worksheet[0].astype(str)
        lines, has_end = zip(first.index, first, strict=True), end in first.to_numpy()  # type: ignore[assignment]
    table_starts = (number for number, line in lines if not re.match(r'"?!|\s*$', line))
    return next(table_starts, 2) - 1, has_end


def _sheet(rows: list[list[str]]) -> pd.DataFrame:
    """A characteristic is `name: value`, and one line may hold different names."""
    samples: dict[int, dict[str, str]] = {}
    for key, *cells in rows:
        if not key.startswith("!Sample_"):
            continue
        for i, cell in enumerate(cells):
            if not cell:
                continue
            facts = samples.setdefault(i, {})
            if key == "!Sample_geo_accession":
                facts["sample"] = cell
            elif key in DESCRIPTIONS:
                facts[DESCRIPTIONS[key]] = cell
            elif key == "!Sample_characteristics_ch1":
                name, _, value = cell.partition(": ") if ": " in cell else ("trait", "", cell)
                facts.setdefault(name.strip().lower(), value.strip())
    return pd.DataFrame([samples[i] for i in sorted(samples)], dtype=object).fillna("")
