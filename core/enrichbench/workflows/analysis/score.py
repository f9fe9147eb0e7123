"""`score`: a score for each gene set in each sample."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, Skip, counted, listing
from enrichbench.base.offline import heeding_offline
from enrichbench.engine.progress import Watcher
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.raw import GivenScale
from enrichbench.model import Floats, GeneSets
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import ContestantRecord, Manifest, describe_inputs
from enrichbench.output.results import JSON_TYPES
from enrichbench.registry.contestants import Choice, MethodConfig, resolve
from enrichbench.registry.discovery import Registry, discover
from enrichbench.registry.presets import load_preset
from enrichbench.workflows.analysis.collections import SetsInput, measured_sizes
from enrichbench.workflows.analysis.score_input import ScoreInput, load_score_input
from enrichbench.workflows.outputs import log_notices, write_outputs

COMMAND = "score"
SET_COLUMN = "gene_set"


@heeding_offline
def score(
    data: str | Path | pd.DataFrame,
    sets: SetsInput | Sequence[SetsInput],
    *,
    samples: str | Path | pd.DataFrame | pd.Series | None = None,
    method: Choice | None = None,
    scale: GivenScale | None = None,
    gene_table: str | Path | pd.DataFrame | None = None,
    id_column: str | None = None,
    columns: str | Mapping[str, str] | None = None,
    sample_columns: str | Iterable[str] | None = None,
    sheet: str | int | None = None,
    set_columns: str | Mapping[str, str] | None = None,
    organism: str | None = None,
    min_size: int = 5,
    max_size: int | None = None,
    filter_counts: bool = True,
    out: str | Path | None = None,
    report: bool = True,
    figures: str = "shown",
    watcher: Watcher | None = None,
    offline: bool = False,
) -> pd.DataFrame:
    """Give each sample a score for each gene set.

    Counts are scored as log2 counts per million, after TMM. A gene with a missing value, or with
    the same value in every sample, is left out. The samples' groups play no part in the scores.

    Parameters
    ----------
    data
        A matrix of genes by samples, as a file or a DataFrame; or `"example"`.
    sets
        The gene sets, in any form that `analyze` takes. A list gives several collections, each of
        which is scored by itself.
    samples
        A sample sheet. Only its samples are scored, in its order, and the heat map shows its
        columns.
    method
        A method that scores samples, as a name, `"name[setting=value]"`, a Python file or a
        function. By default it is the method of the preset `score`.
    scale
        What the values are: `"log2"`, `"counts"` or `"linear"`. By default it is judged from them.
    gene_table
        A file or DataFrame that translates gene ids.
    id_column, columns, sample_columns, sheet, set_columns
        Where the ids, samples and sets are in their tables, as in `analyze`.
    organism
        Whose genes these are, by name or code.
    min_size, max_size
        The fewest and the most measured genes that a scored set may have.
    filter_counts
        Whether to leave out genes that do not have about ten counts in at least two samples.
    out
        A folder to write `scores.tsv` into. By default nothing is written.
    report
        Whether to draw the heat map and its page in `out`.
    figures
        `"shown"` writes the report's figures as SVG, and `"all"` as PDF too, which is slower.
    watcher
        A `Watcher` that is told of the progress. If one is given, the notices are not logged.
    offline
        Whether to refuse any download.

    Returns
    -------
    pandas.DataFrame
        A row for each set and a column for each sample. `attrs["method"]` is the method's label,
        and `attrs["notices"]` says what was changed or left out.

    Examples
    --------
    >>> enrichbench.score("example", "hallmark").shape
    (50, 18)
    """
    logs_notices, watcher = watcher is None, watcher or Watcher()
    output, registry = Output(out, LAYOUTS[COMMAND].names, COMMAND, figures), discover()
    config = _scoring_method(method, registry)

    watcher.status("reading the files")
    if sample_columns is not None and not isinstance(sample_columns, str):
        sample_columns = [str(name) for name in sample_columns]
    read = load_score_input(
        data,
        sets,
        samples=samples,
        scale=scale,
        gene_table=gene_table,
        id_column=id_column,
        columns=columns,
        sample_columns=sample_columns,
        sheet=sheet,
        set_columns=set_columns,
        organism=organism,
        sizes=(min_size, max_size),
        filter_counts=filter_counts,
    )
    if weighted := [name for name, each in read.collections.items() if each.weights is not None]:
        read.log.notice(listing(weighted), "scores ignore the members' signs and weights")
    if SET_COLUMN in read.sheet.index:
        raise EnrichbenchError(f"a sample is called {SET_COLUMN}, as the column of sets is")

    watcher.status("scoring")
    described = _described_sets(read)
    values = np.vstack([_scores(config, read, each) for each in read.collections.values()])
    scores = pd.DataFrame(values, pd.Index(described[SET_COLUMN]), read.sheet.index)
    _tell_of_gaps(scores, config, read.log)

    options = {
        "scale": read.scale,
        "min_size": min_size,
        "max_size": max_size,
        "filter_counts": filter_counts,
        "id_column": id_column,
        "columns": columns,
        "sample_columns": sample_columns,
        "sheet": sheet,
        "set_columns": set_columns,
        "organism": organism,
        "genes": len(read.genes),
        "dropped": dict(read.log.dropped),
        "facts": read.log.facts,
    }
    manifest = Manifest(
        command=COMMAND,
        title=f"Scores by {config.label}",
        options=options,
        inputs=describe_inputs(read.files),
        contestants=[_record(config)],
        plugins=dict(registry.versions),
        notices=read.log.notices,
    )
    sheet_table = read.sheet.drop(columns="sample", errors="ignore").reset_index(names="sample")
    tables = {"scores": scores.reset_index(), "sets": described, "samples": sheet_table}
    with output.staging():
        write_outputs(output, manifest, tables, watcher, report=report)
    if logs_notices:
        log_notices(manifest)
    scores.attrs = {"method": config.label, "notices": manifest.notices}
    return scores


def _scoring_method(choice: Choice | None, registry: Registry) -> MethodConfig:
    """The one method that was asked for, which must score samples."""
    choices: str | Sequence[Choice] = load_preset(COMMAND, registry).methods or []
    if choice is not None:
        choices = choice if isinstance(choice, str | list) else [choice]
    config, *others = resolve(choices, registry)
    if others:
        labels = listing(each.label for each in (config, *others))
        raise EnrichbenchError(f"score takes one method at a time, and these are several: {labels}")
    if config.method.sample_scores is None:
        able = [name for name, each in sorted(registry.methods.items()) if each.sample_scores]
        raise EnrichbenchError(
            f"{config.label} tests sets, but gives no score to each sample. "
            f"These do: {listing(able, 20)}"
        )
    if config.calibrate or config.rewired or config.input != "matrix":
        raise EnrichbenchError(f"{config.label}: calibrate, rewired and input apply only to tests")
    return config


def _scores(config: MethodConfig, read: ScoreInput, sets: GeneSets) -> Floats:
    """One collection's scores, sets by samples, with NaN where there is none."""
    method, shape = config.method, (len(sets), len(read.sheet))
    assert method.sample_scores is not None
    settings = {name: config.settings[name] for name in method.own_settings}
    try:
        with np.errstate(divide="ignore", invalid="ignore"):
            found = method.sample_scores(read.values, sets.over(read.genes), **settings)
    except Skip as reason:
        raise EnrichbenchError(f"{config.label}: {reason}") from None
    scores = np.asarray(found, dtype=float)
    if scores.shape != shape:
        raise EnrichbenchError(
            f"{config.label}: its scores have the shape {scores.shape}, and not that of the sets "
            f"by the samples, {shape}"
        )
    return np.where(np.isfinite(scores), scores, np.nan)


def _described_sets(read: ScoreInput) -> pd.DataFrame:
    """A row for each scored set. A name that two collections share gets its collection's too."""
    parts = [
        pd.DataFrame(
            {
                SET_COLUMN: sets.names,
                "title": sets.titles,
                "collection": name,
                "size": measured_sizes(sets, read.genes),
            }
        )
        for name, sets in read.collections.items()
    ]
    table = pd.concat(parts, ignore_index=True)
    is_shared = table[SET_COLUMN].duplicated(keep=False)
    table.loc[is_shared, SET_COLUMN] = table["collection"] + ": " + table[SET_COLUMN]
    return table


def _tell_of_gaps(scores: pd.DataFrame, config: MethodConfig, log: ImportLog) -> None:
    unscored = scores.index[scores.isna().all(axis=1)]
    if len(unscored) == len(scores):
        raise EnrichbenchError(f"{config.label} could score no set in these samples")
    if len(unscored):
        log.notice(config.label, f"{counted(len(unscored), 'set')} not scored: {listing(unscored)}")


def _record(config: MethodConfig) -> ContestantRecord:
    method = config.method
    settings = {
        name: value if isinstance(value, JSON_TYPES) else repr(value)
        for name, value in config.settings.items()
        if name in method.own_settings
    }
    return ContestantRecord(
        label=config.label,
        method=method.name,
        settings=settings,
        origin=method.origin,
        **method.described(),
    )
