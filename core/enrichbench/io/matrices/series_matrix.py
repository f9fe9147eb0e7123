"""GEO series matrix files: a table of probes below lines that describe the samples."""

from dataclasses import replace
from itertools import islice

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.delimited import read_delimited
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.text import Lines, Table
from enrichbench.io.text.rows import split

DESCRIPTIONS = {"!Sample_title": "title", "!Sample_source_name_ch1": "source"}


def is_series_matrix(lines: Lines) -> bool:
    return any(line.startswith(("!Series_", "!Sample_", "!series_")) for line in islice(lines, 3))


def read_series_matrix(lines: Lines, log: ImportLog) -> RawMatrix:
    notes = [line for line in lines if line.startswith("!")]
    if not notes[-1].startswith("!series_matrix_table_end"):
        raise EnrichbenchError(f"{lines.source}: the table has no end line; the file is cut short")
    # Blanking the notes keeps the line numbers of messages right.
    data = Lines.of(lines.source, ("" if line.startswith("!") else line for line in lines))
    if len(list(islice(filter(str.strip, data), 2))) < 2:
        raise EnrichbenchError(
            f"{lines.source}: the series matrix holds no values, as is usual for sequencing; "
            "use the counts among the series' supplementary files"
        )
    raw = read_delimited(Table.of(data, "\t"), log)
    rows = split(lines.source, (note for note in notes if note.startswith("!Sample_")), "\t")
    sheet = _sheet([row.cells for row in rows])
    return replace(raw, sheet=sheet if "sample" in sheet else None, intensities=True)


def _sheet(rows: list[list[str]]) -> pd.DataFrame:
    """A characteristic is `name: value`, and one line may hold different names."""
    samples: dict[int, dict[str, str]] = {}
    for key, *cells in rows:
        for i, cell in enumerate(cells):
            facts = samples.setdefault(i, {})
            if key == "!Sample_geo_accession":
                facts["sample"] = cell
            elif key in DESCRIPTIONS:
                facts[DESCRIPTIONS[key]] = cell
            elif key == "!Sample_characteristics_ch1" and cell:
                name, _, value = cell.partition(": ") if ": " in cell else ("trait", "", cell)
                facts.setdefault(name.strip().lower(), value.strip())
    names = list(dict.fromkeys(name for facts in samples.values() for name in facts))
    cells_by_sample = [[facts.get(name, "") for name in names] for facts in samples.values()]
    return pd.DataFrame(cells_by_sample, columns=names, dtype=object)
