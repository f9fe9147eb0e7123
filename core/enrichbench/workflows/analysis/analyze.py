"""`analyze`: methods on one dataset of the user's, each calibrated on that dataset."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Unpack, cast

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.data.analysis_input import load_input
from enrichbench.data.expression.values import GivenScale
from enrichbench.engine.execute import Engine
from enrichbench.engine.progress import Watcher
from enrichbench.evaluators.assessment import Assessment, assess
from enrichbench.evaluators.recommendation import compare
from enrichbench.model import Dataset
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import Manifest, describe_inputs
from enrichbench.output.results import trouble, write_results
from enrichbench.protocols.base import CaseId, Source
from enrichbench.protocols.calibration import NullCases
from enrichbench.protocols.labels import Observed
from enrichbench.registry.contestants import CALIBRATE, Choice, resolve
from enrichbench.registry.discovery import discover
from enrichbench.registry.presets import load_preset
from enrichbench.stats.calibration import sampling_floor
from enrichbench.stats.differential import GeneStatistic
from enrichbench.workflows.analysis.cautions import cautions
from enrichbench.workflows.analysis.findings import rank_sets, results_table
from enrichbench.workflows.analysis.overview import describe_genes, describe_samples
from enrichbench.workflows.finishing import finish, log_notices
from enrichbench.workflows.options import ExecutionOptions, execution_of, given

UNCALIBRATED = "p_calibrated is empty, as --calibrate is 0; the p-values may be far too small."


def analyze(
    data: str | Path | pd.DataFrame | pd.Series | Iterable[object],
    sets: str | Path | pd.DataFrame | Mapping[str, Iterable[object]],
    *,
    samples: str | Path | pd.DataFrame | pd.Series | None = None,
    case: str | None = None,
    control: str | None = None,
    scale: GivenScale | None = None,
    adjust: str | Iterable[str] | None = None,
    network: str | Path | None = None,
    min_score: float | None = None,
    topology: str | Path | None = None,
    background: str | Path | Iterable[object] | None = None,
    gene_table: str | Path | None = None,
    organism: str | None = None,
    methods: str | Iterable[Choice] | None = None,
    calibrate: int = 199,
    out: str | Path | None = None,
    seed: int = 1,
    permutations: int | None = None,
    list_rule: str | None = None,
    statistic: str | None = None,
    min_size: int = 5,
    filter_counts: bool = True,
    watcher: Watcher | None = None,
    **execution: Unpack[ExecutionOptions],
) -> pd.DataFrame:
    """Test gene sets on one's own data, and return a row for each method and set.

    The result's `attrs` has the `recommended` method and the `notices`, which are also logged
    unless a `watcher` is given.

    Parameters
    ----------
    data, sets
        A matrix, table of results, ranking or gene list; and the gene sets. Each is a file or the
        like in memory.
    samples, case, control, scale, adjust
        For a matrix: its sample sheet, the groups to compare, what the values are, and the
        columns to adjust for.
    network, min_score, topology
        A list of links, the least score of those to keep, and KGML files.
    background
        For a gene list, all the genes that were measured.
    gene_table, organism
        A table that translates gene ids, and whose genes they are.
    calibrate
        The number of permuted labellings that calibrate each method; 0 for none.
    methods, out, seed, permutations, list_rule, statistic, min_size, filter_counts
        As in `run`.
    watcher, **execution
        As in `run`.

    Examples
    --------
    >>> results = enrichbench.analyze("tests/case/plain", "tests/case/sets.gmt", methods="camera")
    """
    arguments = dict(locals())
    quiet, watcher = watcher is not None, watcher or Watcher()
    how, registry = execution_of(execution), discover()
    try:
        calibrate = CALIBRATE.parse(calibrate)
    except ValueError as error:
        raise EnrichbenchError(f"calibrate: {error}") from None
    output = Output(out, LAYOUTS["analyze"].names)

    watcher.status("reading the files")
    read = load_input(
        data, sets, **{name: arguments[name] for name in load_input.__kwdefaults__ or {}}
    )
    dataset, knowledge, preset = read.dataset, read.knowledge, load_preset("analyze", registry)
    settings = {"permutations": permutations, "list": list_rule, "statistic": statistic}
    choices = (preset.methods or []) if methods is None else methods
    contestants = resolve(choices, registry, list(knowledge.networks), settings)
    for each in (each for each in contestants if each.calibrate):
        raise EnrichbenchError(f"{each.label}: analyze calibrates every method; use --calibrate")

    source, assessed = Source(dataset, seed), {}
    with Engine(how, watcher) as engine:
        observed = engine.run(contestants, {source: [CaseId(Observed(), 0)]}, knowledge)
        outcomes = {each: observed.table(each, source).outcomes[0] for each in contestants}
        ran = [each for each in contestants if not np.isnan(outcomes[each].p).all()]
        nulls = NullCases(source, knowledge, calibrate) if calibrate and ran else None
        if nulls:
            cheap = [each.with_defaults(preset.settings | given(settings)) for each in ran]
            found = engine.run(cheap, {source: nulls.cases}, knowledge)
            for each in cheap:
                watcher.status(f"calibrating {each.label}")
                table = found.table(each, source)
                assessed[each.label] = assess(nulls, table, sampling_floor(each.settings))
    if methods is None and ran:
        # A default method that this kind of input rules out is not worth a row or a warning.
        observed.contestants = contestants = [
            c for c in outcomes if outcomes[c].status != "skipped"
        ]
    for each in contestants:
        reason = "--calibrate is 0" if each in ran else (outcomes[each].message or "no set tested")
        assessed.setdefault(each.label, Assessment(reason))

    by_label = {each.label: outcomes[each] for each in contestants}
    results = results_table(by_label, assessed, dataset.genes, knowledge.sets)
    compared = compare(contestants, assessed, results)
    genes = describe_genes(dataset, cast(GeneStatistic, statistic or "moderated"))
    ranked, members = rank_sets(results, _recommended(compared), genes, knowledge.sets)
    tables = {"results": results, "ranked": ranked, "methods": compared, "genes": genes}
    tables |= {"samples": describe_samples(dataset), "members": members, "account": read.account}
    with output.staging() as folder:
        tables["cases"], records = write_results(folder, observed)
        notices = [*read.notices, *trouble(tables["cases"])]
        if ran:
            notices += cautions(nulls, compared) if nulls else [UNCALIBRATED]
        measured = dataset.scale if isinstance(dataset, Dataset) else None
        options = {"seed": seed, "scale": measured, "min_size": min_size, **settings}
        options["filter_counts"] = filter_counts
        manifest = Manifest(
            command="analyze",
            title=read.title,
            options=options | {"calibrate": calibrate, "calibration_settings": preset.settings},
            inputs=describe_inputs(read.files),
            contestants=records,
            notices=notices,
            plugins=dict(registry.versions),
        )
        finish(output, manifest, tables, watcher)
    if not quiet:
        log_notices(manifest)
    results.attrs = {"recommended": _recommended(compared), "notices": notices}
    return results


def _recommended(methods: pd.DataFrame) -> str | None:
    return next(iter(methods.loc[methods["recommended"], "method"]), None)
