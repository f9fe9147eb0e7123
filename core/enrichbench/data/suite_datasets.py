"""One dataset of a suite, from its folder."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.data.account import Account
from enrichbench.data.expression import matrix_file, read_matrix
from enrichbench.data.expression.low_counts import without_low_counts
from enrichbench.data.genes.columns import Clues
from enrichbench.data.genes.lengths import read_lengths
from enrichbench.data.genes.matching import Matcher
from enrichbench.data.recognise import read_data
from enrichbench.data.results.filtering import filtering
from enrichbench.data.results.statistics import GeneResults, given_statistics
from enrichbench.data.samples import Comparison, compare
from enrichbench.data.samples.sheet import choose_groups, read_sheet, with_roles
from enrichbench.data.sets import words_in
from enrichbench.data.text.unpack import within_memory
from enrichbench.model import Dataset, GivenStatistics


class Read(NamedTuple):
    """A dataset with its files by role, the account of its reading, and any gene lengths."""

    dataset: Dataset | GivenStatistics
    files: dict[str, Path]
    account: Account
    lengths: pd.Series | None = None


def read_dataset(
    folder: Path, description: pd.Series, matcher: Matcher, filter_counts: bool, notices: list[str]
) -> Read:
    name, matrix, account = description["dataset"], matrix_file(folder), Account(notices=notices)
    tables = sorted(x for x in folder.glob("statistics.*") if x.suffix != ".json")
    if tables and not matrix.exists():
        return _statistics(name, tables[0], matcher, account)
    raw, sheet_path = read_matrix(matrix, account, _clues(matcher)), folder / "samples.tsv"
    source = str(sheet_path)
    sheet = with_roles(
        read_sheet(sheet_path, raw.samples, account), raw.samples, [], source, account
    )
    if len(labels := set(sheet["group"])) != 2:
        raise EnrichbenchError(
            f"{sheet_path}: the groups must be case and control, not {listing(sorted(labels))}"
        )
    if description["design"] == "unpaired":
        sheet = sheet[["sample", "group"]]
    comparison = Comparison(sheet, source, *choose_groups(sheet["group"], None, None, source))
    rename = matcher.renamer(raw.source)
    with within_memory(matrix):
        dataset = compare(name, raw, comparison, description["scale"] or None, account, rename)
    if description["design"] == "paired" and not dataset.design.blocked:
        raise EnrichbenchError(f"{sheet_path}: {name} is paired, but no block names the pairs")
    if filter_counts:
        dataset = without_low_counts(dataset, raw.source, account)
    lengths = read_lengths(raw.with_lengths, matcher) if raw.with_lengths else None
    return Read(dataset, {"expression": matrix, "samples": sheet_path}, account, lengths)


def _clues(matcher: Matcher) -> Clues:
    if table := matcher.gene_table:
        return Clues(lambda: words_in(table), mapped=True)
    return Clues(lambda: matcher.genes)


def _statistics(name: str, path: Path, matcher: Matcher, account: Account) -> Read:
    results = read_data(path, account, clues=_clues(matcher))
    if not isinstance(results, GeneResults):
        raise EnrichbenchError(f"{path}: neither a ranking nor a table of each gene's statistics")
    if sign := filtering(results):
        raise EnrichbenchError(f"{path}: {sign}; give the unfiltered table")
    rename = matcher.renamer(str(path))
    return Read(given_statistics(name, results, rename, account), {"statistics": path}, account)
