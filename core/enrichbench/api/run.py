"""`run`: the benchmark."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from enrichbench.api.context import suite_context
from enrichbench.api.conventions import under_preset
from enrichbench.api.options import execution_of, names_of
from enrichbench.api.repeating import (
    Choices,
    changed_code,
    choices_of,
    is_manifest,
    require_same_inputs,
)
from enrichbench.api.scoring import SCORE_NAMES, score
from enrichbench.base.errors import EnrichbenchError
from enrichbench.data.suite import Suite, load_suite
from enrichbench.engine.execute import execute
from enrichbench.engine.progress import Watcher
from enrichbench.output.folder import Output
from enrichbench.output.manifest import Manifest, describe_inputs
from enrichbench.output.results import RESULT_NAMES, trouble, write_results
from enrichbench.output.tables import write_context, write_tsv
from enrichbench.protocols.trials import DEFAULT_PROTOCOLS, check_protocols, make_trials, unsuitable
from enrichbench.registry.contestants import Choice, resolve
from enrichbench.registry.discovery import Registry, discover
from enrichbench.registry.presets import Preset, load_preset
from enrichbench.reports.pages import write_report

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
    watcher: Watcher | None = None,
    **execution: Any,
) -> pd.DataFrame:
    """Benchmark methods on a suite, and return the leaderboard.

    By default every native method runs. Arguments that are given win over the preset. Files are
    written only if `out` is given. A run's `manifest.json` in place of the suite repeats that run.
    `execution` takes `jobs`, `scheduler`, `timeout`, `memory`, `runtime`, `base` and `batch_size`,
    none of which changes a p-value.
    """
    watcher, how, registry = watcher or Watcher(), execution_of(execution), discover()
    choices = _choices(suite, preset, seed, min_size, registry)
    chosen = choices.preset
    counts = _replicates(chosen, protocols, replicates)
    output = Output(out, (*RESULT_NAMES, *SCORE_NAMES))
    asked: dict[str, Any] = {
        "permutations": permutations,
        "list": list_rule,
        "statistic": statistic,
    }
    settings = chosen.settings | {key: value for key, value in asked.items() if value is not None}
    if methods is None:
        methods = chosen.methods or [name for name, m in registry.methods.items() if m.is_native]

    watcher.status("reading the suite")
    loaded = load_suite(choices.suite, choices.min_size)
    contestants = resolve(methods, registry, list(loaded.knowledge.networks), settings)
    loaded, notices = under_preset(loaded, chosen, settings.get("statistic", "moderated"))
    log.info(_account(loaded))
    # A preset is meant for any suite, but a protocol that was asked for by name must run.
    if protocols is None and len(left_out := unsuitable(loaded, counts)) < len(counts):
        counts = {name: count for name, count in counts.items() if name not in left_out}
        notices += [f"A protocol is left out: {reason}." for reason in left_out.values()]
    trials, context = make_trials(loaded, counts, choices.seed)
    inputs = describe_inputs(loaded.files)
    if choices.earlier:
        require_same_inputs(choices.earlier, inputs)
    results = execute(contestants, trials, loaded.knowledge, how, watcher)

    watcher.status("scoring")
    with output.staging() as folder:
        names = loaded.knowledge.sets.names
        cases, records = write_results(folder, results, contestants, trials, names)
        for name, table in (suite_context(loaded) | context | {"account": loaded.account}).items():
            write_context(folder, name, table)
        write_tsv(loaded.account, folder / "tables" / "account.tsv")
        options = {
            "suite": choices.suite,
            "preset": choices.preset_name,
            "conventions": chosen.model_dump(include=CONVENTIONS),
            "seed": choices.seed,
            "protocols": (cases.groupby("protocol", sort=False)["replicate"].max() + 1).to_dict(),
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
            notices=[*loaded.notices, *notices, *_rough(cases), *trouble(cases)],
            plugins=dict(registry.versions),
        )
        if choices.earlier:
            manifest.notices += changed_code(choices.earlier, manifest)
        manifest.write(folder)
        tables = score(folder, folder, manifest, registry)
        if out is not None:
            watcher.status("drawing the report")
            write_report(folder, manifest, tables)
    for notice in manifest.notices:
        log.warning(notice)
    return tables["leaderboard"]


def _account(suite: Suite) -> str:
    genes = [len(data.genes) for data in suite.datasets]
    return (
        f"{suite.name}: {len(suite.datasets)} datasets, case against control, with {min(genes):,} "
        f"to {max(genes):,} genes ({suite.account['genes_dropped'].sum():,} dropped in all); "
        f"{len(suite.knowledge.sets):,} sets tested. The full account is in tables/account.tsv."
    )


def _rough(cases: pd.DataFrame) -> list[str]:
    drawn = cases.loc[cases["protocol"] != "observed", "replicate"]
    if drawn.empty or drawn.max() + 1 >= STEADY_REPLICATES:
        return []
    return [
        f"Replicates are few ({drawn.max() + 1}), so false-positive rates and power are rough. "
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
    preset: Preset, protocols: str | Iterable[str] | None, replicates: int | None
) -> dict[str, int | None]:
    usual = preset.protocols or dict.fromkeys(DEFAULT_PROTOCOLS)
    names = usual if protocols is None else names_of(protocols)
    counts = {name: usual.get(name) if replicates is None else replicates for name in names}
    check_protocols(counts)
    return counts
