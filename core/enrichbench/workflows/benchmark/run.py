"""`run`: the benchmark."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.data.suite import Suite, load_suite
from enrichbench.engine.execute import Engine
from enrichbench.engine.progress import Watcher
from enrichbench.evaluators.context import suite_context
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import Manifest, describe_inputs
from enrichbench.output.repeating import (
    Choices,
    changed_code,
    choices_of,
    is_manifest,
    require_same_inputs,
)
from enrichbench.output.results import trouble, write_results
from enrichbench.protocols.choosing import check_protocols, make_cases, unsuitable
from enrichbench.protocols.labels import Observed
from enrichbench.registry.contestants import Choice, resolve
from enrichbench.registry.discovery import Registry, discover
from enrichbench.registry.presets import Preset, load_preset
from enrichbench.workflows.benchmark.conventions import under_preset
from enrichbench.workflows.options import ExecutionOptions, execution_of, given, names_of
from enrichbench.workflows.publishing import log_notices, publish

log = logging.getLogger(__name__)
STEADY_REPLICATES = 10
CONVENTIONS = {"ignore_pairs", "pool_gene_labels", "least_signal"}


def run(
    suite: str | Path = "starter",
    *,
    methods: str | Iterable[Choice] | None = None,
    protocols: str | Iterable[str] | None = None,
    replicates: int | None = None,
    preset: str | Path | None = None,
    out: str | Path | None = None,
    seed: int | None = None,
    permutations: int | None = None,
    list_rule: str | None = None,
    statistic: str | None = None,
    min_size: int | None = None,
    filter_counts: bool | None = None,
    watcher: Watcher | None = None,
    **execution: Unpack[ExecutionOptions],
) -> pd.DataFrame:
    """Benchmark methods on a suite of datasets, and return the leaderboard.

    Parameters
    ----------
    suite
        A suite's name or YAML file, or a run's `manifest.json` to repeat that run.
    methods
        Labels such as `fgsea[multilevel=false]`, files or `@method` functions; by default all
        native methods.
    protocols, replicates
        The kinds of case, and how many of each for a dataset.
    preset
        A paper's methods and conventions, by name or as a YAML file. Other arguments win over it.
    out
        The folder to write. Without one, nothing is kept.
    seed, min_size
        The seed of every draw, by default 1; and the fewest genes in a tested set.
    filter_counts
        Whether genes with few counts are left out. They are, unless the preset or suite says not.
    permutations, list_rule, statistic
        Settings for every method that has them.
    watcher
        Is told of progress.
    **execution
        `jobs`, `scheduler`, `timeout`, `memory`, `runtime`, `base` and `batch_size`. None of
        them changes a p-value.

    Examples
    --------
    >>> board = enrichbench.run(methods="fisher,camera", protocols="observed,gene-labels")
    """
    watcher, how, registry = watcher or Watcher(), execution_of(execution), discover()
    choices = _choices(suite, preset, seed, min_size, registry)
    chosen = choices.preset
    filter_counts = chosen.filter_counts if filter_counts is None else filter_counts
    counts = _replicates(chosen, protocols, replicates, registry)
    output = Output(out, LAYOUTS["run"].names)
    asked = {"permutations": permutations, "list": list_rule, "statistic": statistic}
    settings = chosen.settings | given(asked)
    if methods is None:
        methods = chosen.methods or [name for name, m in registry.methods.items() if m.is_native]

    watcher.status("reading the suite")
    loaded = load_suite(choices.suite, choices.min_size, filter_counts)
    contestants = resolve(methods, registry, list(loaded.knowledge.networks), settings)
    loaded, notices = under_preset(loaded, chosen, settings.get("statistic", "moderated"))
    log.info(_account(loaded))
    # A preset is meant for any suite, but a protocol that was asked for by name must run.
    if protocols is None and len(left_out := unsuitable(loaded, counts, registry)) < len(counts):
        counts = {name: count for name, count in counts.items() if name not in left_out}
        missed = [
            why for name, why in left_out.items() if not registry.protocols[name].where_suitable
        ]
        notices += [f"A protocol is left out: {reason}." for reason in missed]
    made, context, ran = make_cases(loaded, counts, choices.seed, registry)
    inputs = describe_inputs(loaded.files)
    if choices.earlier:
        require_same_inputs(choices.earlier, inputs)
    with Engine(how, watcher) as engine:
        results = engine.run(contestants, made, loaded.knowledge)

    watcher.status("writing the p-values")
    with output.staging() as folder:
        cases, records = write_results(folder, results)
        context |= suite_context(loaded) | {"account": loaded.account, "cases": cases}
        options = {
            "suite": choices.suite,
            "preset": choices.preset_name,
            "conventions": chosen.model_dump(include=CONVENTIONS)
            | {"filter_counts": loaded.filter_counts},
            "seed": choices.seed,
            "protocols": ran,
            "settings": settings,
            "min_size": choices.min_size,
            "sets": loaded.knowledge.sets.digest,
            "scoring": chosen.scoring.model_dump(),
            "runtime": how.runtime,
        }
        manifest = Manifest(
            command="run",
            title=loaded.name,
            options=options,
            inputs=inputs,
            contestants=records,
            notices=[*loaded.notices, *notices, *_rough(ran), *trouble(cases)],
            plugins=dict(registry.versions),
        )
        if choices.earlier:
            manifest.notices += changed_code(choices.earlier, manifest)
        board = publish(output, manifest, context, watcher)
    log_notices(manifest)
    return board


def _account(suite: Suite) -> str:
    genes = [len(data.genes) for data in suite.datasets]
    return (
        f"{suite.name}: {len(suite.datasets)} datasets, case against control, with {min(genes):,} "
        f"to {max(genes):,} genes ({suite.account['genes_dropped'].sum():,} dropped in all); "
        f"{len(suite.knowledge.sets):,} sets tested. The full account is in tables/account.tsv."
    )


def _rough(replicates: dict[str, int]) -> list[str]:
    most = max((n for name, n in replicates.items() if name != Observed.name), default=None)
    if most is None or most >= STEADY_REPLICATES:
        return []
    return [
        f"Replicates are few ({most}), so false-positive rates and power are rough. "
        "For firmer ones, use --replicates 30."
    ]


def _choices(
    suite: str | Path,
    preset: str | Path | None,
    seed: int | None,
    min_size: int | None,
    registry: Registry,
) -> Choices:
    if not is_manifest(suite):
        named = None if preset is None else str(preset)
        where = str(Path(suite).absolute()) if Path(suite).is_file() else str(suite)
        return Choices(
            where, named, load_preset(preset, registry), 1 if seed is None else seed, min_size
        )
    if (preset, seed, min_size) != (None, None, None):
        raise EnrichbenchError(f"{suite}: a manifest sets the preset, seed and minimum size itself")
    return choices_of(Path(suite))


def _replicates(
    preset: Preset,
    protocols: str | Iterable[str] | None,
    replicates: int | None,
    registry: Registry,
) -> dict[str, int | None]:
    unasked = (name for name, x in registry.protocols.items() if x.by_default or x.where_suitable)
    usual = preset.protocols or dict.fromkeys(unasked)
    names = usual if protocols is None else names_of(protocols)
    counts = {name: usual.get(name) if replicates is None else replicates for name in names}
    check_protocols(counts, registry)
    return counts
