"""`simulate`: power and false positives on data from known distributions."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Unpack

import pandas as pd
from pydantic import Field

from enrichbench.base.documents import Record, validated
from enrichbench.base.offline import heeding_offline
from enrichbench.engine.execute import Engine
from enrichbench.engine.progress import Watcher
from enrichbench.evaluators.simulation import describe_settings, divergences, rejection_rate
from enrichbench.model import Knowledge
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import ContestantRecord, Manifest, describe_inputs
from enrichbench.output.pvalues import read_pvalues
from enrichbench.output.results import trouble, write_results
from enrichbench.protocols.simulation import SIMULATED_SET, Simulation, dataset_id, simulated_cases
from enrichbench.registry.contestants import Choice, MethodConfig, resolve
from enrichbench.registry.discovery import discover
from enrichbench.registry.presets import load_preset
from enrichbench.stats.mixtures import Number, Scenario, load_settings
from enrichbench.workflows.options import ExecutionOptions, execution_of, given, names_of
from enrichbench.workflows.outputs import log_notices, write_outputs

DELTAS = (0, 0.1, 0.3, 0.5, 0.7, 0.9)
NOT_SIMULATED = "it needs a network or a topology, and simulated genes have neither"
LARGEST_BATCH = 1000


class Experiment(Record):
    """The arguments that decide what is simulated, with their limits."""

    deltas: list[Number] = Field(min_length=1)
    replicates: int = Field(ge=1, le=1_000_000)
    background: int = Field(ge=1, le=100_000)
    seed: int


@heeding_offline
def simulate(
    settings: str | Path | Iterable[str | Path] | None = None,
    *,
    deltas: str | Iterable[float] | None = None,
    replicates: int = 1000,
    methods: str | Iterable[Choice] | None = None,
    preset: str | Path | None = None,
    out: str | Path | None = None,
    figures: str = "shown",
    seed: int = 1,
    permutations: int | None = None,
    background: int = 1000,
    watcher: Watcher | None = None,
    **execution: Unpack[ExecutionOptions],
) -> pd.DataFrame:
    """Measure power and false positives on data from known distributions.

    Parameters
    ----------
    settings
        The distributions: names from A to H, or YAML files. By default all of A to H.
    deltas
        The shifts of the cases. At 0 the power is the false-positive rate.
    replicates
        The number of datasets for each setting and shift.
    methods
        Labels, Python files or `@method` functions; by default those of the preset.
    preset
        Methods and their settings, by name or as a YAML file. It can run no Python file.
    out
        The folder to write. Without one, nothing is kept.
    figures
        `"shown"` writes the report's figures as SVG, and `"all"` as PDF too, which is slower.
    seed
        The seed of every random draw.
    permutations
        The number of permutations, for every method that draws them.
    background
        The number of genes without an effect, for methods that compare the set with other genes.
    watcher
        A `Watcher` that is told of progress.
    **execution
        How the work is run, such as `jobs` and `timeout`; see `run`.

    Returns
    -------
    pandas.DataFrame
        A row for each `setting`, `delta` and `method`. Its `power` is the share of p ≤ 0.05.

    Examples
    --------
    >>> power = enrichbench.simulate("A", deltas=[0, 0.3], replicates=50, methods="hotelling")
    """
    watcher, registry = watcher or Watcher(), discover()
    deltas = DELTAS if deltas is None else deltas
    shifts = names_of(deltas) if isinstance(deltas, str) else deltas
    asked = {"deltas": shifts, "replicates": replicates, "background": background, "seed": seed}
    experiment = validated(asked, Experiment, "options")
    # Adding zero turns -0.0 into 0.0.
    experiment = experiment.model_copy(
        update={"deltas": sorted({delta + 0.0 for delta in experiment.deltas})}
    )
    chosen = load_settings(
        names_of(str(settings)) if isinstance(settings, str | Path) else settings
    )
    conventions = load_preset(preset, registry)
    if methods is None:
        registry = registry.for_document(preset, option="--methods")
        methods = conventions.methods or load_preset("simulate", registry).methods or []
    shared = conventions.settings | given({"permutations": permutations})
    configs = resolve(methods, registry, defaults=shared)
    how = execution_of(execution, batch_size=LARGEST_BATCH)
    output = Output(out, LAYOUTS["simulate"].names, "simulate", figures)

    with output.staging() as folder:
        with Engine(how, watcher) as engine:
            cases, records, rates = _compute(folder, configs, chosen, experiment, engine)
        kl = divergences(chosen, experiment.deltas)
        power = _power_table(rates, cases, kl, chosen, configs)
        tables = {"power": power, "divergence": kl, "settings": describe_settings(chosen)}
        manifest = Manifest(
            command="simulate",
            title="Power under simulated distributions",
            options={
                **experiment.model_dump(),
                "preset": preset and str(preset),
                "settings": shared,
                "mixtures": {each.name: each.record.model_dump() for each in chosen},
            },
            inputs=describe_inputs({f"setting {each.name}": each.file for each in chosen}),
            contestants=records,
            notices=trouble(cases),
            plugins=dict(registry.versions),
        )
        write_outputs(output, manifest, tables | {"cases": cases}, watcher)
    log_notices(manifest)
    return power


def _needs_background(config: MethodConfig) -> bool:
    """A gene list is a share of all genes, so it needs some beside the set's."""
    return config.method.null != "self-contained" or "de" in config.method.needs


def _compute(
    folder: Path,
    configs: Sequence[MethodConfig],
    settings: Sequence[Scenario],
    experiment: Experiment,
    engine: Engine,
) -> tuple[pd.DataFrame, list[ContestantRecord], pd.DataFrame]:
    """Run the methods that need no background genes, and then those that do.

    Return the table of cases, the manifest's records, and each method's rate on each dataset.
    """
    delta_of = {dataset_id(each, delta): delta for each in settings for delta in experiment.deltas}
    parts, records, rates = [], {}, []
    for background in (0, experiment.background):
        group = [each for each in configs if _needs_background(each) == (background > 0)]
        if not group:
            continue
        made, sets = simulated_cases(
            settings, experiment.deltas, experiment.replicates, background, experiment.seed
        )
        results = engine.run(group, made, Knowledge(sets))
        results.instead_of_remedy = NOT_SIMULATED
        cases, written = write_results(folder, results)
        parts.append(cases)
        column = sets.names.tolist().index(SIMULATED_SET)
        for record in written:
            records[record.label] = record
            for dataset, _, p in read_pvalues(folder, record.label, Simulation.name, len(sets)):
                rate = rejection_rate(p[:, column], delta_of[dataset])
                rates.append({"dataset": dataset, "method": record.label, **rate})
    cases = pd.concat(parts, ignore_index=True)
    return cases, [records[each.label] for each in configs], pd.DataFrame(rates)


def _power_table(
    rates: pd.DataFrame,
    cases: pd.DataFrame,
    kl: pd.DataFrame,
    settings: Sequence[Scenario],
    configs: Sequence[MethodConfig],
) -> pd.DataFrame:
    """The main table: the rates with each method's cost and each setting's divergence."""
    named = {each.name: each for each in settings}
    rows = pd.DataFrame(
        {
            "setting": setting,
            "delta": delta,
            "method": each.label,
            "dataset": dataset_id(named[setting], delta),
        }
        for setting, delta in zip(kl["setting"], kl["delta"].tolist(), strict=True)
        for each in configs
    )
    costs = (
        cases.assign(failed=~cases["status"].isin(["ok", "skipped"]))
        .groupby(["dataset", "method"], as_index=False)
        .agg(failed=("failed", "sum"), cpu_seconds=("cpu_seconds", "mean"))
    )
    table = rows.merge(rates).merge(costs).merge(kl[["setting", "delta", "kl"]])
    return table.drop(columns="dataset")
