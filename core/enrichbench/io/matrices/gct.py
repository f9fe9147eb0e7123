"""GCT 1.2 and 1.3, which declare their size and, in 1.3, describe their samples."""

import re

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.delimited import read_body
from enrichbench.io.matrices.raw import Hints, RawMatrix
from enrichbench.io.matrices.sample_columns import matching_pattern
from enrichbench.io.numbers import read_numbers
from enrichbench.io.roles import find_column
from enrichbench.io.tables import InputFile, as_text, header_of, read_cells


def is_gct(file: InputFile) -> bool:
    return bool(re.fullmatch(r'"?#1\.[23]\W*', file.first_line()))


def read_gct(file: InputFile, log: ImportLog, hints: Hints) -> RawMatrix:
    source = file.source
    declared = read_cells(file, after=1, rows=1, titles=False).to_numpy().ravel()
    sizes = [int(size) for size in re.findall(r"\d{1,12}", " ".join(declared))]
    if len(sizes) not in (2, 4):
        raise EnrichbenchError(f"{source}: line 2 should give the numbers of rows and samples")
    # Version 1.2 has one column that describes the genes, and no row that describes the samples.
    genes, samples, annotations, descriptions = sizes if len(sizes) == 4 else (*sizes, 1, 0)
    head = read_cells(file, after=2, rows=min(descriptions, 10_000) + 50, titles=False)
    if len(head) < descriptions + 2:
        raise EnrichbenchError(f"{source}: there is a header but no gene")
    names = [name or str(i + 1) for i, name in enumerate(header_of(head.head(1)))]
    table = read_body(file, names, head.iloc[descriptions + 1 :], log)
    columns = list(range(annotations + 1, len(names)))
    if (len(table), len(columns)) != (genes, samples):
        raise EnrichbenchError(
            f"{source}: line 2 declares {genes} genes and {samples} samples, but there are "
            f"{len(table)} and {len(columns)}; the file may be cut short"
        )
    if hints.sample_columns is not None:
        columns = [i for i in matching_pattern(names, hints.sample_columns, source) if i in columns]
    ids = as_text(table.iloc[:, find_column(names, hints.columns.get("id", names[0]), source)])
    sample_names = [names[i] for i in columns]
    described = {row[0].lower(): row[columns] for row in head.to_numpy()[1 : descriptions + 1]}
    sheet = pd.DataFrame(described | {"sample": sample_names}, dtype=object) if described else None
    values = read_numbers(table, columns, copy=False)
    return RawMatrix(source, list(ids), sample_names, values, sheet)
