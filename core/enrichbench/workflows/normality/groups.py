"""What `normality` examines: groups on a log scale, and the sets chosen for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias, get_args

import numpy as np
import pandas as pd

from enrichbench.base.digests import derive_seed
from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.datasets.suite import load_suite
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices import read_raw_matrix
from enrichbench.io.matrices.cells import Cells
from enrichbench.io.matrices.values import gene_values
from enrichbench.io.samples.groups import group_column, group_labels
from enrichbench.io.samples.sheet import SampleSheet, read_sheet
from enrichbench.io.samples.subjects import summed_cells
from enrichbench.model import Floats, GeneSets, Ids, Ints, Scale
from enrichbench.model.arrays import as_ids
from enrichbench.stats.counts import LogCounts, normalised_library

Table: TypeAlias = str | Path | pd.DataFrame
COUNTS_PER_CELL = 10_000
FEWEST_GENES = 15


@dataclass(frozen=True, eq=False)
class Group:
    """Samples that are examined together: their log values, and the scale that those came on."""

    dataset: str
    name: str
    genes: Ids
    values: Floats
    scale: str


@dataclass(frozen=True, eq=False)
class NormalityInput:
    """The groups and sets that were read, with their files by role."""

    title: str
    groups: list[Group]
    sets: GeneSets | None
    files: dict[str, Path]
    log: ImportLog = field(default_factory=ImportLog)


def is_suite(data: Table) -> bool:
    """Whether `data` is a suite's file or name, and not a matrix."""
    if isinstance(data, pd.DataFrame):
        return False
    path = Path(data)
    return path.suffix.lower() in (".yaml", ".yml") or not (path.suffix or path.is_file())


def from_suite(name: str | Path) -> NormalityInput:
    """The control and case groups of each dataset of a suite."""
    suite, groups = load_suite(name, filter_counts=False), []
    for data in suite.datasets:
        values = _log_cpm(data.values) if data.scale == "counts" else data.values
        groups += [
            Group(data.id, label, data.genes, values[:, members], data.scale)
            for label, members in (("control", ~data.design.groups), ("case", data.design.groups))
        ]
    return NormalityInput(suite.name, groups, suite.knowledge.sets, dict(suite.files))


def from_matrix(
    data: Table, sheet: Table | None, column: str | None, scale: Scale | None, cells: bool
) -> NormalityInput:
    """The groups of a matrix. Without a sheet, all its samples are one group."""
    if scale not in (None, *get_args(Scale)):
        raise unknown("scale", str(scale), get_args(Scale))
    if column and sheet is None:
        raise EnrichbenchError("--group names a column of --samples or --cells; give that file")
    given = {"expression": data, "cells" if cells else "samples": sheet}
    files = {role: Path(each) for role, each in given.items() if isinstance(each, str | Path)}
    source = str(files.get("expression", "expression"))
    log = ImportLog()
    raw = read_raw_matrix(Path(data) if isinstance(data, str) else data, log, name=source)
    names, labels = raw.samples, ["all"] * len(raw.samples)
    columns: Ints = np.arange(len(names))
    if sheet is not None or isinstance(raw, Cells):
        listed = read_sheet(Path(sheet) if isinstance(sheet, str) else sheet, raw, log)
        column = _groups_column(listed, column, log) if sheet is not None else None
        if isinstance(raw, Cells) and not cells:
            raw, listed = summed_cells(raw, listed, None, [column] if column else [], log)
        names, columns = list(listed.table.index), listed.matrix_columns()
        labels = list(listed.table[column]) if column else ["all"] * len(names)
    if isinstance(raw, Cells):
        # Each cell is a sample of its own.
        raw, columns = raw.summed(columns, np.arange(len(names)), names), np.arange(len(names))
    # Clusters are numbered, and 2 belongs before 10.
    numbers_first = sorted(set(labels), key=lambda x: (len(x) if x.isdigit() else np.inf, x))
    order = np.lexsort([as_ids(names), pd.Index(numbers_first).get_indexer(pd.Index(labels))])
    genes, values, scale = gene_values(raw, columns[order], scale, lambda ids, _: ids, log)
    if scale == "counts":
        values = _log_cell_counts(values) if cells else _log_cpm(values)
    name = Path(source).name.partition(".")[0]
    ordered = as_ids(labels)[order]
    groups = [Group(name, x, genes, values[:, ordered == x], scale) for x in numbers_first]
    return NormalityInput(name, groups, None, files, log)


def _groups_column(sheet: SampleSheet, asked: str | None, log: ImportLog) -> str:
    """The column that was asked for, or else the sheet's groups or its clusters of cells."""
    if asked:
        column = sheet.column(asked)
    elif "cluster" in sheet.table and "group" not in sheet.table:
        column = "cluster"
    else:
        column = group_column(sheet, [], log)
    group_labels(sheet, column)
    return column


def _log_cpm(counts: Floats) -> Floats:
    return LogCounts.of(counts, normalised_library(counts)).values


def _log_cell_counts(counts: Floats) -> Floats:
    """Log-normalised counts of single cells, in which a 0 stays 0 whatever the cell's depth."""
    return np.log2(1 + COUNTS_PER_CELL * counts / counts.sum(axis=0))


def choose_sets(
    sets: GeneSets, groups: Sequence[Group], names: Sequence[str] | None, limit: int, seed: int
) -> tuple[GeneSets, list[str]]:
    """The named sets, or a random `limit` of those that are measured well enough; and notices."""
    if names:
        if absent := [name for name in names if name not in sets.names]:
            raise unknown("gene set", absent[0], sets.names)
        return sets.select(np.isin(sets.names, names)), []
    if not limit or len(sets) <= limit:
        return sets, []
    measured = np.median([sets.over(group.genes).sum(axis=1) for group in groups], axis=0)
    # A set's place in the draw is its own, so a larger limit only adds sets.
    random_keys = [derive_seed(seed, "normality sets", name) for name in sets.names]
    order = np.lexsort((random_keys, -np.minimum(measured, FEWEST_GENES)))
    notice = (
        f"{limit} of the {len(sets)} sets were drawn at random; name others with --only, "
        "or test all with --max-sets 0"
    )
    return sets.select(np.isin(np.arange(len(sets)), order[:limit])), [notice]
