"""One dataset of a suite, from its folder."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.columns import Clues
from enrichbench.io.gene_ids.lengths import read_lengths
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.gene_results.filtering import filtering
from enrichbench.io.gene_results.statistics import GeneResults, given_statistics
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices import matrix_file, read_matrix
from enrichbench.io.matrices.low_counts import without_low_counts
from enrichbench.io.recognise import read_data
from enrichbench.io.samples import Comparison, compare
from enrichbench.io.samples.sheet import choose_groups, read_sheet, with_roles
from enrichbench.io.sets import words_in
from enrichbench.io.text.unpack import within_memory
from enrichbench.model import Dataset, GivenStatistics


class Read(NamedTuple):
    """A dataset with its files by role, the account of its reading, and any gene lengths."""

    dataset: Dataset | GivenStatistics
    files: dict[str, Path]
    log: ImportLog
    lengths: pd.Series | None = None


def read_dataset(
    folder: Path, description: pd.Series, matcher: Matcher, filter_counts: bool, notices: list[str]
) -> Read:
    name, matrix, log = description["dataset"], matrix_file(folder), ImportLog(notices=notices)
    tables = sorted(x for x in folder.glob("statistics.*") if x.suffix != ".json")
    if tables and not matrix.exists():
        return _statistics(name, tables[0], matcher, log)
    raw, sheet_path = read_matrix(matrix, log, _clues(matcher)), folder / "samples.tsv"
    source = str(sheet_path)
    sheet = with_roles(read_sheet(sheet_path, raw.samples, log), raw.samples, [], source, log)
    if len(labels := set(sheet["group"])) != 2:
        raise EnrichbenchError(
            f"{sheet_path}: the groups must be case and control, not {listing(sorted(labels))}"
        )
    if description["design"] == "unpaired":
        sheet = sheet[["sample", "group"]]
    comparison = Comparison(sheet, source, *choose_groups(sheet["group"], None, None, source))
    rename = matcher.renamer(raw.source)
    with within_memory(matrix):
        dataset = compare(name, raw, comparison, description["scale"] or None, log, rename)
    if description["design"] == "paired" and not dataset.design.blocked:
        raise EnrichbenchError(f"{sheet_path}: {name} is paired, but no block names the pairs")
    if filter_counts:
        dataset = without_low_counts(dataset, raw.source, log)
    lengths = read_lengths(raw.with_lengths, matcher) if raw.with_lengths else None
    return Read(dataset, {"expression": matrix, "samples": sheet_path}, log, lengths)


def _clues(matcher: Matcher) -> Clues:
    if table := matcher.gene_table:
        return Clues(lambda: words_in(table), mapped=True)
    return Clues(lambda: matcher.genes)


def _statistics(name: str, path: Path, matcher: Matcher, log: ImportLog) -> Read:
    results = read_data(path, log, clues=_clues(matcher))
    if not isinstance(results, GeneResults):
        raise EnrichbenchError(f"{path}: neither a ranking nor a table of each gene's statistics")
    if sign := filtering(results):
        raise EnrichbenchError(f"{path}: {sign}; give the unfiltered table")
    rename = matcher.renamer(str(path))
    return Read(given_statistics(name, results, rename, log), {"statistics": path}, log)
