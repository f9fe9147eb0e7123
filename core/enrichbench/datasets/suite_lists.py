"""The gene lists of a suite. They share one background, which is matched to the sets only once."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.io.gene_ids.ids import usable_ids
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.gene_results.lists import LIST_TITLE, Background, read_background
from enrichbench.io.gene_results.statistics import GeneResults, given_statistics
from enrichbench.io.import_log import ImportLog
from enrichbench.model import GivenStatistics, Ids


class _Matched(NamedTuple):
    """A background under the ids of the sets.

    `rows` has the place in `genes` of each id of its file, or -1 for one that was dropped.
    """

    genes: Ids
    rows: dict[str, int]
    log: ImportLog


class SuiteBackground:
    """The genes that a suite's lists were drawn from. Notices go to those of `log`."""

    def __init__(self, path: Path, matcher: Matcher, log: ImportLog) -> None:
        self._source, self._matcher, self._notices = str(path), matcher, log.notices
        self._written = read_background(path, log, matcher.known_genes)
        self._background = Background(self._written, self._source)

    def read_list(self, name: str, path: Path) -> tuple[GivenStatistics, ImportLog]:
        """The list in a file as a dataset, and the log of what was done to its genes."""
        log = ImportLog(notices=self._notices)
        written = read_background(path, log, self._matcher.known_genes)
        own = self._background.listed(written, str(path), log)
        genes, rows, shared_log = self._matched
        listed = np.isin(np.arange(len(genes)), [rows[gene] for gene in own])
        if not listed.any():
            log.notice(path, "no gene is in the list, so list methods can find nothing")
        return GivenStatistics(name, genes, listed=listed), shared_log

    @cached_property
    def _matched(self) -> _Matched:
        log, table = ImportLog(notices=self._notices), pd.DataFrame({"gene": self._written})
        results = GeneResults(self._source, LIST_TITLE, table.assign(listed=True))
        rename = self._matcher.renamer(self._source)
        genes = given_statistics("", results, rename, log).genes
        # The statistics do not say which row each id became. The log already has the losses.
        ids = rename(usable_ids(self._written, self._source, ImportLog()), ImportLog())
        rows = pd.Index(genes, dtype=object).get_indexer(pd.Index(ids, dtype=object))
        return _Matched(genes, dict(zip(self._written, rows.tolist(), strict=True)), log)
