"""One dataset of a suite, from its folder."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.datasets.suite_lists import SuiteBackground
from enrichbench.io.files import within_memory
from enrichbench.io.gene_ids.lengths import read_lengths
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.gene_results.filtering import filtering
from enrichbench.io.gene_results.statistics import given_statistics
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices import matrix_file, read_raw_matrix
from enrichbench.io.matrices.raw import Hints, RawMatrix
from enrichbench.io.recognise import read_input
from enrichbench.io.samples.groups import group_column, group_labels
from enrichbench.io.samples.options import DesignOptions
from enrichbench.io.samples.sheet import read_sheet
from enrichbench.io.samples.study import benchmark_dataset
from enrichbench.model import Dataset, GivenStatistics


class LoadedDataset(NamedTuple):
    """A dataset with its files by role, its import log, and any gene lengths."""

    dataset: Dataset | GivenStatistics
    files: dict[str, Path]
    log: ImportLog
    lengths: pd.Series | None = None


def read_dataset(
    folder: Path,
    description: pd.Series,
    matcher: Matcher,
    filter_counts: bool,
    notices: list[str],
    background: SuiteBackground | None = None,
) -> LoadedDataset:
    """The matrix and sheet in a folder, or else its gene statistics, or else its gene list.

    `description` is the dataset's row of the suite's table. Notices are added to `notices`.
    """
    name, matrix, log = description["dataset"], matrix_file(folder), ImportLog(notices=notices)
    if not matrix.exists():
        if table := _file_named(folder, "statistics"):
            return _read_statistics(name, table, matcher, log)
        if gene_list := _file_named(folder, "list"):
            return _read_list(name, gene_list, background)
    raw = read_raw_matrix(matrix, log, Hints(matcher.known_genes))
    sheet_path = folder / "samples.tsv"
    sheet = read_sheet(sheet_path, raw, log)
    column = group_column(sheet, [], log)
    if len(labels := group_labels(sheet, column)) != 2:
        raise sheet.error(f"the groups must be case and control, not {listing(labels)}")
    if description["design"] == "unpaired":
        sheet = replace(sheet, table=sheet.table[[column]])
    options = DesignOptions(scale=description["scale"] or None, filter_counts=filter_counts)
    rename = matcher.renamer(raw.source)
    with within_memory(matrix):
        dataset, log = benchmark_dataset(name, raw, sheet, options, log, rename)
    if description["design"] == "paired" and not dataset.design.blocked:
        raise sheet.error(f"{name} is paired, but no block names the pairs")
    lengths = None if raw.lengths is None else read_lengths(raw.lengths, matcher)
    return LoadedDataset(dataset, {"expression": matrix, "samples": sheet_path}, log, lengths)


def _file_named(folder: Path, stem: str) -> Path | None:
    """The file of this name in any format, but not the record that a fetch leaves beside it."""
    return min((path for path in folder.glob(f"{stem}.*") if path.suffix != ".json"), default=None)


def _read_statistics(name: str, path: Path, matcher: Matcher, log: ImportLog) -> LoadedDataset:
    found = read_input(path, log, Hints(matcher.known_genes))
    results = None if isinstance(found, RawMatrix) else found.get("")
    if results is None or results.is_list:
        raise EnrichbenchError(f"{path}: neither a ranking nor a table of each gene's statistics")
    if evidence := filtering(results):
        raise EnrichbenchError(f"{path}: {evidence}; give the unfiltered table")
    rename = matcher.renamer(str(path))
    return LoadedDataset(given_statistics(name, results, rename, log), {"statistics": path}, log)


def _read_list(name: str, path: Path, background: SuiteBackground | None) -> LoadedDataset:
    if background is None:
        raise EnrichbenchError(
            f"{path}: a gene list needs the genes that it was drawn from; name their file as "
            "`background` in the suite's file"
        )
    dataset, log = background.read_list(name, path)
    return LoadedDataset(dataset, {"list": path}, log)
