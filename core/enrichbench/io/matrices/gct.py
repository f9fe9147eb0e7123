"""GCT 1.2 and 1.3, which declare their size and, in 1.3, describe their samples."""

import re
from dataclasses import replace
from itertools import islice

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.delimited import Layout, read_values, spelling
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.text import Lines, Table
from enrichbench.io.text.rows import split


def is_gct(lines: Lines) -> bool:
    return bool(re.fullmatch(r'"?#1\.[23]\W*', next(iter(lines), "")))


def read_gct(lines: Lines, log: ImportLog) -> RawMatrix:
    sizes = [int(size) for size in re.findall(r"\d{1,12}", "".join(islice(lines, 1, 2)))]
    if len(sizes) not in (2, 4):
        raise EnrichbenchError(
            f"{lines.source}: line 2 should give the numbers of rows and samples"
        )
    genes, samples, annotations, descriptions = sizes if len(sizes) == 4 else (*sizes, 1, 0)
    separator = Table.of(lines).separator
    rows = split(lines.source, islice(lines, 2, None), separator, 3)
    head = list(islice(rows, min(descriptions, 10_000) + 50))
    if len(head) < descriptions + 2:
        raise EnrichbenchError(f"{lines.source}: there is a header but no gene")
    table, header, body = Table(lines, separator, head), head[0], head[descriptions + 1 :]
    columns = list(range(annotations + 1, header.extent))
    names = [header.cells[i] for i in columns]
    marks = spelling(table, body, columns)
    raw = read_values(table, Layout(body[0].line - 1, header.extent, 0, columns, names, marks))
    if raw.values.shape != (genes, samples):
        raise EnrichbenchError(
            f"{lines.source}: line 2 declares {genes} genes and {samples} samples, but there are "
            f"{len(raw.genes)} and {len(names)}; the file may be cut short"
        )
    described = {
        row.cells[0].lower(): [(row.cells[i : i + 1] or [""])[0] for i in columns]
        for row in head[1 : descriptions + 1]
    }
    sheet = pd.DataFrame(described | {"sample": names}, dtype=object) if described else None
    return replace(raw, sheet=sheet)
