"""`analyze`: gene sets tested on the user's own data."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, Unpack, cast

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted
from enrichbench.base.offline import heeding_offline
from enrichbench.engine.execute import Results
from enrichbench.engine.progress import Watcher
from enrichbench.io.matrices.raw import GivenScale
from enrichbench.io.samples.options import DesignOptions
from enrichbench.model import ALPHA, Dataset
from enrichbench.output.collections import Tables, concat_collections
from enrichbench.output.manifest import FORMAT_VERSION, ContestantRecord, Manifest, describe_inputs
from enrichbench.output.results import trouble, unused_weights, write_results
from enrichbench.registry.contestants import Choice, MethodConfig
from enrichbench.registry.discovery import Registry, discover
from enrichbench.registry.presets import load_preset
from enrichbench.registry.records import USUAL_LABELLINGS
from enrichbench.stats.differential import GeneStatistic
from enrichbench.workflows.analysis.choosing import choose_methods
from enrichbench.workflows.analysis.collections import SetsInput
from enrichbench.workflows.analysis.reading import AnalysisInput, load_input
from enrichbench.workflows.analysis.record import (
    COMMAND,
    AnalysisRecord,
    analysis_output,
    method_files,
)
from enrichbench.workflows.analysis.result import Analysis
from enrichbench.workflows.analysis.tables import make_tables
from enrichbench.workflows.analysis.testing import run_methods
from enrichbench.workflows.options import ExecutionOptions, execution_of, names_of
from enrichbench.workflows.outputs import log_notices


@heeding_offline
def analyze(
    data: str | Path | pd.DataFrame | pd.Series | Iterable[object],
    sets: SetsInput | Sequence[SetsInput],
    *,
    samples: str | Path | pd.DataFrame | pd.Series | None = None,
    case: str | None = None,
    control: str | None = None,
    scale: GivenScale | None = None,
    adjust: str | Iterable[str] | None = None,
    design: str | None = None,
    contrast: str | Iterable[str] | None = None,
    subject: str | None = None,
    by: str | None = None,
    centre: bool = True,
    layer: str | None = None,
    network: str | Path | pd.DataFrame | None = None,
    min_score: float | None = None,
    topology: str | Path | None = None,
    background: str | Path | pd.DataFrame | Iterable[object] | None = None,
    gene_table: str | Path | pd.DataFrame | None = None,
    id_column: str | None = None,
    columns: str | Mapping[str, str] | None = None,
    sample_columns: str | Iterable[str] | None = None,
    sheet: str | int | None = None,
    set_columns: str | Mapping[str, str] | None = None,
    organism: str | None = None,
    methods: str | Iterable[Choice] | None = None,
    calibrate: int | None = None,
    alpha: float = ALPHA,
    out: str | Path | None = None,
    report: bool = True,
    figures: str = "shown",
    excel: bool = False,
    seed: int = 1,
    permutations: int | None = None,
    list_rule: str | None = None,
    statistic: str | None = None,
    min_size: int = 5,
    max_size: int | None = None,
    filter_counts: bool = True,
    watcher: Watcher | None = None,
    **execution: Unpack[ExecutionOptions],
) -> Analysis:
    """Test gene sets on your own data.

    Parameters
    ----------
    data
        A matrix of genes by samples, a table of differential expression, a ranking or a list of
        genes. It is a file, a DataFrame, a Series or a list; or `"example"`.
    sets
        The gene sets: a name such as `"hallmark"`, a file, a dict of lists of genes, a DataFrame,
        or what `read_sets` returned. A list of these gives several collections.
    samples
        For a matrix, its sample sheet: a file, a DataFrame, or a Series of groups by sample.
    case, control
        The group of interest, and the group that it is compared with.
    scale
        What the matrix's values are: `"log2"`, `"counts"` or `"linear"`. By default it is judged
        from them.
    adjust
        Columns of the sample sheet to adjust for.
    design
        A formula of the sheet's columns, such as `"~ batch + genotype * treatment"`.
    contrast
        What to test: `"drug vs control"`, a column of numbers for its slope, or
        `"drug vs control * ko vs wt"` for an interaction. It may be a list of these.
    subject
        The column whose samples are not independent, or `"none"`. By default it is judged from the
        sheet.
    by
        A column whose levels, such as cell types, are each analysed by themselves.
    centre
        Whether to centre log values if the samples' overall levels differ.
    layer
        The layer of an AnnData to read, or `"X"`. By default it is the one with raw counts.
    network, min_score
        The links between genes, as a file or a DataFrame; and the least score of a link to keep.
    topology
        A folder or archive of KGML files.
    background
        For a gene list, all the genes that were measured. If those are lost, `"typical"` stands in
        for them in human and mouse, at the price of more false discoveries.
    gene_table
        A file or DataFrame that translates gene ids.
    id_column
        The column of `data` that has the gene ids. By default it is the one that fits the sets.
    columns
        What the columns of `data` are, where their headings do not show it, as in
        `{"id": "Gene", "effect": "logFC", "p": "P.Value"}`. A matrix in long form has `id`,
        `sample` and `value`.
    sample_columns
        The columns of a matrix that are samples: their names, or a pattern such as
        `"LFQ intensity *"`.
    sheet
        If `data` is a workbook, its sheet, by name or by number from 1. By default it is the only
        large one.
    set_columns
        What the columns of a table of gene sets are, as in
        `{"set": "Term", "gene": "Symbol", "sign": "Direction"}`. The other roles are `weight`,
        `title`, and for a workbook `sheet`.
    organism
        Whose genes these are: human, mouse, rat, zebrafish, fly, worm, yeast or Arabidopsis, by
        that name, its Latin name or its code at KEGG. Collections are fetched for it.
    methods
        The methods to run, each as a name, `"name[setting=value]"`, a Python file or a function.
        By default it is the method of the preset `analyze`.
    calibrate
        The number of permuted labellings that calibrate each method, or 0 for none. By default it
        is 199, and the default method, which needs none, is not calibrated.
    alpha
        A set is called significant if its q-value is below this.
    out
        A folder to write the results into. By default nothing is written; see `Analysis.save`.
    report
        Whether to draw the report in `out`. The function `report` can draw it later.
    figures
        `"shown"` writes the report's figures as SVG, and `"all"` as PDF too, which is slower.
    excel
        Whether to write `results.xlsx` in `out` too, with the findings, a sheet for each contrast,
        and what was done.
    seed
        The same seed gives the same p-values.
    permutations
        The number of permutations for every method that draws them.
    list_rule
        How methods that test a gene list get it, such as `"top:200"` or `"q:0.05:up"`.
    statistic
        The gene statistic: `"moderated"`, `"trend"`, `"trend-for-counts"` or `"welch"`.
    min_size, max_size
        The fewest and the most measured genes that a tested set may have.
    filter_counts
        Whether to leave out genes with few counts.
    watcher
        A `Watcher` that is told of the progress. If one is given, the notices are not logged.
    **execution
        `jobs`, `timeout`, `memory`, `runtime`, `base`, `scheduler`, `batch_size`, `recompute` and
        `offline`, as in `run`. They change no p-value.

    Returns
    -------
    Analysis
        A DataFrame with a row for each contrast, method and set. Its attributes are the other
        tables and the notices, and it can `plot` and `save` itself.

    Examples
    --------
    >>> results = enrichbench.analyze("example", "hallmark")
    """
    if not (isinstance(alpha, Real) and 0 < alpha < 1):
        raise EnrichbenchError(f"alpha must be a number between 0 and 1, not {alpha!r}")
    if excel and out is None:
        raise EnrichbenchError("excel=True needs out, the folder to write the workbook into")
    logs_notices = watcher is None
    watcher = watcher or Watcher()
    how, registry = execution_of(execution), discover()
    output = analysis_output(out, figures)
    preset = load_preset("analyze", registry)
    settings = {"permutations": permutations, "list": list_rule, "statistic": statistic}
    networks = ["network"] if network is not None else []
    chosen = choose_methods(methods, calibrate, settings, networks, preset, registry)

    watcher.status("reading the files")
    if sample_columns is not None and not isinstance(sample_columns, str):
        # They may be a frame's own index of columns, which the manifest could not record.
        sample_columns = [str(name) for name in sample_columns]
    contrasts = [contrast] if isinstance(contrast, str) else list(contrast or ())
    design_options = DesignOptions(
        # A group may be called by a number, such as a dose.
        case=None if case is None else str(case),
        control=None if control is None else str(control),
        adjust=names_of(adjust or ()),
        design=design,
        contrasts=contrasts,
        subject=subject,
        by=by,
        scale=scale,
        filter_counts=filter_counts,
        centre=centre,
        layer=layer,
    )
    read = load_input(
        data,
        sets,
        design_options,
        samples=samples,
        network=network,
        min_score=min_score,
        topology=topology,
        background=background,
        gene_table=gene_table,
        id_column=id_column,
        columns=columns,
        sample_columns=sample_columns,
        sheet=sheet,
        set_columns=set_columns,
        organism=organism,
        min_size=min_size,
        max_size=max_size,
    )

    with chosen.engine(how, watcher) as engine:
        tested = run_methods(engine, read, chosen, seed)
    gene_statistic = cast(GeneStatistic, statistic or "moderated")
    tables = make_tables(read, tested.answers, gene_statistic, (min_size, max_size), alpha)

    first = read.contrasts[0].dataset
    options = {
        "seed": seed,
        "alpha": alpha,
        "scale": first.scale if isinstance(first, Dataset) else None,
        "min_size": min_size,
        "max_size": max_size,
        "filter_counts": filter_counts,
        "centre": centre,
        "layer": layer,
        "id_column": id_column,
        "columns": columns,
        "sample_columns": sample_columns,
        "sheet": sheet,
        "set_columns": set_columns,
        "organism": organism,
        "design": design,
        "contrasts": contrasts or None,
        "subject": subject,
        "by": by,
        **settings,
        "calibrate": USUAL_LABELLINGS if chosen.calibrate is None else chosen.calibrate,
        "calibration_settings": preset.settings,
    }
    with output.staging() as folder:
        tables["cases"], records = _write_pvalues(folder, tested.results)
        manifest = _manifest(read, options, records, registry)
        manifest.notices = _notices(read, chosen.configs, tables["cases"])
        record = AnalysisRecord(manifest, tables, method_files(folder))
        record.complete(output, report, excel, watcher)
    if logs_notices:
        log_notices(manifest)
    return Analysis._of(record)


def _write_pvalues(
    folder: Path, by_collection: Mapping[str, Sequence[Results]]
) -> tuple[pd.DataFrame, list[ContestantRecord]]:
    """Write each method's p-values and logs; return the table of cases and the methods' records."""
    tables: dict[str, Tables] = {}
    records: dict[str, ContestantRecord] = {}
    for name, of_methods in by_collection.items():
        # The files of a lone collection are not put under its name.
        collection = name if len(by_collection) > 1 else ""
        parts = []
        for results in of_methods:
            cases, written = write_results(folder, results, collection)
            parts.append(cases)
            records |= {each.label: each for each in written}
        tables[collection] = {"cases": pd.concat(parts, ignore_index=True)}
    return concat_collections(tables)["cases"], list(records.values())


def _manifest(
    read: AnalysisInput,
    options: dict[str, Any],
    records: list[ContestantRecord],
    registry: Registry,
) -> Manifest:
    contrasts = read.contrasts
    # The first version of the format had one contrast and one collection.
    is_simple = len(contrasts) == len(read.collections) == 1
    return Manifest(
        format_version=1 if is_simple else FORMAT_VERSION,
        command=COMMAND,
        title=contrasts[0].label if len(contrasts) == 1 else counted(len(contrasts), "contrast"),
        options=options,
        inputs=describe_inputs(read.files),
        contestants=records,
        plugins=dict(registry.versions),
    )


def _notices(
    read: AnalysisInput, configs: Sequence[MethodConfig], cases: pd.DataFrame
) -> list[str]:
    """Each notice once, although contrasts and collections may repeat it."""
    weighted = [name for name, sets in read.collections.items() if sets.weights is not None]
    notices = [*read.notices, *unused_weights(weighted, configs), *trouble(cases)]
    return list(dict.fromkeys(notices))
