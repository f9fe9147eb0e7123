"""`analyze`: gene sets tested on the user's own data."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Unpack, cast

import pandas as pd

from enrichbench.base.errors import counted
from enrichbench.base.offline import heeding_offline
from enrichbench.engine.execute import Results
from enrichbench.engine.progress import Watcher
from enrichbench.io.matrices.values import GivenScale
from enrichbench.io.samples.options import DesignOptions
from enrichbench.model import Dataset
from enrichbench.output.collections import concat_collections
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import FORMAT_VERSION, ContestantRecord, Manifest, describe_inputs
from enrichbench.output.results import trouble, unused_weights, write_results
from enrichbench.registry.contestants import Choice
from enrichbench.registry.discovery import discover
from enrichbench.registry.presets import load_preset
from enrichbench.registry.records import USUAL_LABELLINGS
from enrichbench.stats.differential import GeneStatistic
from enrichbench.workflows.analysis.choosing import choose_methods
from enrichbench.workflows.analysis.collections import SetsInput
from enrichbench.workflows.analysis.plot import Carried
from enrichbench.workflows.analysis.reading import load_input
from enrichbench.workflows.analysis.tables import make_tables
from enrichbench.workflows.analysis.testing import run_methods
from enrichbench.workflows.options import ExecutionOptions, execution_of, names_of
from enrichbench.workflows.outputs import log_notices, write_outputs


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
    network: str | Path | None = None,
    min_score: float | None = None,
    topology: str | Path | None = None,
    background: str | Path | Iterable[object] | None = None,
    gene_table: str | Path | None = None,
    id_column: str | None = None,
    organism: str | None = None,
    methods: str | Iterable[Choice] | None = None,
    calibrate: int | None = None,
    out: str | Path | None = None,
    report: bool = True,
    seed: int = 1,
    permutations: int | None = None,
    list_rule: str | None = None,
    statistic: str | None = None,
    min_size: int = 5,
    max_size: int | None = None,
    filter_counts: bool = True,
    watcher: Watcher | None = None,
    **execution: Unpack[ExecutionOptions],
) -> pd.DataFrame:
    """Test gene sets on one's own data, and return a row for each contrast, method and set.

    The result's `attrs` has the `recommended` method and the `notices`, which are also logged
    unless a `watcher` is given.

    Parameters
    ----------
    data, sets
        A matrix, table of results, ranking or gene list; and the gene sets. Each is a file or the
        like in memory. `sets` may be a name such as `hallmark`, or a list of collections.
    samples, case, control, scale, adjust
        For a matrix: its sample sheet, the groups to compare, what the values are, and the
        columns to adjust for.
    design, contrast
        A formula of the sheet's columns, and what to test in it: `drug vs control`, a column of
        numbers for its slope, or `drug vs control * ko vs wt`. `contrast` may be a list.
    subject, by
        The column whose samples are not independent, or `none`; and one to analyse each level of.
    network, min_score, topology
        A list of links, the least score of those to keep, and KGML files.
    background
        For a gene list, all the genes that were measured.
    gene_table, id_column, organism
        A table that translates gene ids, the column of `data` that has them, and whose they are.
    methods, calibrate
        By default `modset`, or for a gene list `fisher`. Any other method is calibrated on 199
        permuted labellings, or on this many.
    min_size, max_size
        The fewest and the most measured genes in a tested set.
    report
        Whether to draw the report in `out`. The function `report` can draw it later.
    out, seed, permutations, list_rule, statistic, filter_counts
        As in `run`.
    watcher, **execution
        As in `run`.

    Examples
    --------
    >>> results = enrichbench.analyze("example", "hallmark")
    """
    quiet, watcher = watcher is not None, watcher or Watcher()
    how, registry = execution_of(execution), discover()
    output = Output(out, LAYOUTS["analyze"].names, "analyze")
    preset = load_preset("analyze", registry)
    settings = {"permutations": permutations, "list": list_rule, "statistic": statistic}
    networks = ["network"] if network is not None else []
    chosen = choose_methods(methods, calibrate, settings, networks, preset, registry)

    watcher.status("reading the files")
    case, control = (None if each is None else str(each) for each in (case, control))
    contrasts = [contrast] if isinstance(contrast, str) else list(contrast or ())
    request = DesignOptions(
        case=case,
        control=control,
        adjust=names_of(adjust or ()),
        design=design,
        contrasts=contrasts,
        subject=subject,
        by=by,
        scale=scale,
        filter_counts=filter_counts,
    )
    read = load_input(
        data,
        sets,
        request,
        samples=samples,
        network=network,
        min_score=min_score,
        topology=topology,
        background=background,
        gene_table=gene_table,
        id_column=id_column,
        organism=organism,
        min_size=min_size,
        max_size=max_size,
    )
    with chosen.engine(how, watcher) as engine:
        contestants, answered, observed = run_methods(engine, read, chosen, seed)
        kind = cast(GeneStatistic, statistic or "moderated")
        tables = make_tables(read, answered, kind, (min_size, max_size))
    weighted = (name for name, each in read.collections.items() if each.weights is not None)
    read.notices.extend(unused_weights(weighted, contestants))
    first, several = read.questions[0], len(read.questions) > 1
    with output.staging() as folder:
        tables["cases"], records = _write(folder, observed)
        notices = _without_folders([*read.notices, *trouble(tables["cases"])], read.files.values())
        options = {
            "seed": seed,
            "scale": first.dataset.scale if isinstance(first.dataset, Dataset) else None,
            "min_size": min_size,
            "max_size": max_size,
            "filter_counts": filter_counts,
            **{"design": design, "contrasts": contrasts or None, "subject": subject, "by": by},
            **settings,
            "calibrate": USUAL_LABELLINGS if calibrate is None else calibrate,
            "calibration_settings": preset.settings,
        }
        manifest = Manifest(
            format_version=FORMAT_VERSION if several or len(observed) > 1 else 1,
            command="analyze",
            title=counted(len(read.questions), "contrast") if several else first.label,
            options=options,
            inputs=describe_inputs(read.files),
            contestants=records,
            notices=notices,
            plugins=dict(registry.versions),
        )
        write_outputs(output, manifest, tables, watcher, report=report)
    if not quiet:
        log_notices(manifest)
    results, compared = tables["results"].copy(), tables["methods"]
    recommended = next(iter(compared.loc[compared["recommended"], "method"]), None)
    results.attrs = {"recommended": recommended, "notices": notices, "tables": Carried.of(tables)}
    return results


def _write(
    folder: Path, observed: Mapping[str, list[Results]]
) -> tuple[pd.DataFrame, list[ContestantRecord]]:
    tables, records = {}, dict[str, ContestantRecord]()
    for name, teams in observed.items():
        collection = name if len(observed) > 1 else ""
        written = [write_results(folder, results, collection) for results in teams]
        tables[collection] = {"cases": pd.concat([x for x, _ in written], ignore_index=True)}
        records |= {each.label: each for _, own in written for each in own}
    return concat_collections(tables)["cases"], list(records.values())


def _without_folders(notices: list[str], files: Iterable[Path]) -> list[str]:
    """Notices go into the report, which is sent to others, so they name files without paths."""
    for path in sorted((each for each in files if each.name), key=lambda x: -len(str(x))):
        notices = [each.replace(str(path), path.name) for each in notices]
    return list(dict.fromkeys(notices))
