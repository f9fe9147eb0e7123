"""What `score` is given, read and checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.io.files import within_memory
from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.cells import Cells
from enrichbench.io.matrices.low_counts import LEAST_COUNT, REASON, enough_counts
from enrichbench.io.matrices.raw import GivenScale, RawMatrix
from enrichbench.io.matrices.values import gene_values
from enrichbench.io.recognise import read_input
from enrichbench.io.roles import GivenRoles, parse_roles
from enrichbench.io.sample_names import match_samples
from enrichbench.io.samples.sheet import GivenSheet, read_sheet
from enrichbench.model import Floats, GeneSets, Ids, Ints, Scale
from enrichbench.stats.counts import LogCounts, normalised_library
from enrichbench.workflows.analysis.collections import SetsInput, Sizes, open_collections
from enrichbench.workflows.analysis.matched_sets import SetMatching
from enrichbench.workflows.analysis.reading import FilePath, ids_of, input_files, table_hints

# Without groups, a gene is kept if as many samples as the smallest possible group have its counts.
SMALLEST_GROUP = 2


@dataclass(frozen=True, eq=False)
class ScoreInput:
    """A matrix on the log2 scale, and the sets that can be scored on it, in its gene ids.

    `sheet` has a row for each column of `values`. `scale` is that of the file's own values.
    """

    genes: Ids
    values: Floats
    scale: Scale
    sheet: pd.DataFrame
    collections: dict[str, GeneSets]
    files: Mapping[str, Path]
    log: ImportLog


def load_score_input(
    data: FilePath | pd.DataFrame,
    sets: SetsInput | Sequence[SetsInput],
    *,
    samples: FilePath | pd.DataFrame | pd.Series | None,
    scale: GivenScale | None,
    gene_table: FilePath | pd.DataFrame | None,
    id_column: str | None,
    columns: GivenRoles,
    sample_columns: str | Sequence[str] | None,
    sheet: str | int | None,
    set_columns: GivenRoles,
    organism: str | None,
    sizes: Sizes,
    filter_counts: bool,
) -> ScoreInput:
    """Read a matrix and its gene sets. The arguments are those of `score`."""
    if scale is not None and scale not in get_args(GivenScale):
        raise unknown("scale", scale, get_args(GivenScale))
    if not isinstance(data, FilePath | pd.DataFrame):
        raise EnrichbenchError("data: give a matrix of genes by samples, as a file or a DataFrame")
    given: dict[str, Any] = {"samples": samples, "gene table": gene_table, "data": data}
    files = input_files(given, organism)
    given |= files
    source, log = str(files.get("data", "data")), ImportLog()

    opened = open_collections(sets, organism, parse_roles(set_columns, "--set-columns"), log)
    matching = SetMatching(opened, given["gene table"], organism, source, log)
    hints = table_hints(
        matching.known_genes, given["samples"], id_column, columns, sample_columns, sheet
    )
    with within_memory(source):
        raw = read_input(given["data"], log, hints, scale=scale)
        if not isinstance(raw, RawMatrix):
            raise EnrichbenchError(
                f"{source}: it was read as results or a list of genes, which analyze takes. If it "
                "has samples to score, pick their columns with --sample-columns"
            )
        if isinstance(raw, Cells):
            raise EnrichbenchError(
                f"{source}: it has single cells; sum them by sample first, or give it to analyze"
            )
        matching.read_sets(KnownGenes(lambda: ids_of(raw)))
        table, positions = _samples(raw, given["samples"], log)
        genes, values, found_scale = gene_values(raw, positions, scale, matching.renamed, log)
        if found_scale == "counts":
            if filter_counts:
                genes, values = _without_low_counts(genes, values, source, log)
            values = LogCounts.of(values, normalised_library(values)).values
    matched = matching.matched([genes], sizes)
    return ScoreInput(
        genes, values, found_scale, table, matched.testable, matching.with_own(files), log
    )


def _samples(raw: RawMatrix, given: GivenSheet | None, log: ImportLog) -> tuple[pd.DataFrame, Ints]:
    """A row for each sample to score, and its column of the matrix."""
    if given is None and raw.sheet is None:
        # Matching the names to themselves refuses any that is repeated.
        match_samples(raw.samples, raw.samples, raw.source, log)
        return pd.DataFrame(index=pd.Index(raw.samples, dtype=object)), np.arange(len(raw.samples))
    sheet = read_sheet(given, raw, log)
    return sheet.table, sheet.matrix_columns()


def _without_low_counts(
    genes: Ids, counts: Floats, source: str, log: ImportLog
) -> tuple[Ids, Floats]:
    kept = enough_counts(counts, min(SMALLEST_GROUP, counts.shape[1]))
    if kept.sum() < 2 or not counts[kept].any(axis=0).all():
        raise EnrichbenchError(
            f"{source}: too few genes have {LEAST_COUNT} counts to leave every sample some. If the "
            "values are counts, --no-filter-counts keeps all genes; if not, declare their scale"
        )
    log.dropped[REASON] += int(np.sum(~kept))
    return genes[kept], counts[kept]
