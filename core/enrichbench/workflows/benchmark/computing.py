"""A run, from its choices to the p-values in a folder."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, span
from enrichbench.datasets.suite import Suite, load_collections, read_suite_file
from enrichbench.engine.execute import Engine, Results, Work
from enrichbench.engine.plan import Execution
from enrichbench.engine.progress import Watcher
from enrichbench.evaluators.context import suite_context
from enrichbench.output.collections import concat_collections
from enrichbench.output.manifest import ContestantRecord, Manifest, describe_inputs
from enrichbench.output.pvalues import pvalue_file
from enrichbench.output.repeating import Choices
from enrichbench.output.results import trouble, unused_weights, write_results
from enrichbench.output.sources import write_sources
from enrichbench.protocols.choosing import SharedCases, make_cases, unsuitable
from enrichbench.registry.contestants import Choice, resolve
from enrichbench.registry.discovery import Registry
from enrichbench.workflows.benchmark.conventions import folder_version, identifying, under_preset

log = logging.getLogger(__name__)
# With fewer cases of each protocol than this, the user is told that the rates are rough.
ENOUGH_CASES = 100
CONVENTIONS = {"blind", "ignore_pairs", "pool_gene_labels", "least_signal"}


class Benchmark:
    """A run that is ready to compute. `write` completes its `manifest` and `context`.

    The preset of `choices` has the final protocols and settings. A protocol that suits none of
    the suite's collections is left out with a notice or, if `insist`, is an error.
    """

    def __init__(
        self, choices: Choices, methods: str | Iterable[Choice], registry: Registry, insist: bool
    ) -> None:
        preset = choices.preset
        path, spec = read_suite_file(choices.suite)
        loaded = load_collections(
            path, spec, choices.min_size, preset.filter_counts, choices.datasets, choices.split
        )
        first = loaded[0]
        networks = list(first.knowledge.networks)
        self.contestants = resolve(methods, registry, networks, preset.settings)
        self._suites, notices = under_preset(loaded, preset)
        log.info(_summary(self._suites))
        weighted = (
            x.collection or "the sets" for x in loaded if x.knowledge.sets.weights is not None
        )
        notices += unused_weights(weighted, self.contestants)
        chosen, left_out = _suitable(self._suites, preset.protocols or {}, registry, insist)
        shared = SharedCases()
        self._made = [
            make_cases(suite, own, choices.seed, registry, shared)
            for suite, own in zip(self._suites, chosen, strict=True)
        ]
        # The whole suite's datasets under each collection that is run, whether or not chosen.
        self.all_descriptions = pd.concat(
            x.all_descriptions.assign(collection=x.collection) for x in loaded
        )
        self._results: list[Results] = []
        tables = suite_context(self._suites)
        for suite, made in zip(self._suites, self._made, strict=True):
            tables[suite.collection] |= made.context | {"account": suite.account}
        self.context = concat_collections(tables)
        options = {
            "suite": choices.suite,
            "note": spec.note,
            "datasets": choices.datasets,
            "split": choices.split,
            "preset": choices.preset_name,
            "conventions": preset.model_dump(include=CONVENTIONS)
            | {"filter_counts": first.filter_counts},
            "seed": choices.seed,
            "protocols": {k: n for made in self._made for k, n in made.replicates.items()},
            "settings": preset.settings,
            "min_size": choices.min_size,
            **identifying(self._suites),
            "scoring": preset.scoring.model_dump(mode="json"),
        }
        self.manifest = Manifest(
            format_version=folder_version(self._suites),
            command="run",
            title=first.name,
            options=options,
            inputs=describe_inputs(first.files),
            protocols=registry.protocol_records,
            notices=[*first.notices, *notices, *left_out, *self._notice_of_few_cases()],
            plugins=dict(registry.versions),
        )

    def compute(self, how: Execution, watcher: Watcher) -> None:
        """Run every method on each collection's cases, or find its results in the store."""
        self.manifest.options["runtime"] = how.runtime
        works = [
            Work(self.contestants, made.cases, suite.knowledge)
            for suite, made in zip(self._suites, self._made, strict=True)
        ]
        with Engine(how, watcher) as engine:
            self._results = engine.run_together(works)

    def write(self, folder: Path, keep_idle: bool = True) -> None:
        """Write the p-values. Methods that skipped every case are left out, unless `keep_idle`."""
        parts, records = {}, dict[str, ContestantRecord]()
        for suite, made, results in zip(self._suites, self._made, self._results, strict=True):
            rows, own = write_results(folder, results, suite.collection)
            self.manifest.inputs |= write_sources(folder, results.runnables.values())
            keys = zip(rows["dataset"], rows["protocol"], rows["replicate"], strict=True)
            timed = made.timed
            parts[suite.collection] = {"cases": rows.assign(alone=[x in timed for x in keys])}
            # A method has a digest of its code only in the collections where it could run.
            records |= {x.label: x for x in own if x.code or x.label not in records}
        cases = concat_collections(parts)["cases"]
        self.manifest.notices += trouble(cases)
        active = set(cases.loc[cases["status"] != "skipped", "method"])
        if not keep_idle and active:
            for label in records.keys() - active:
                for collection in parts:
                    pvalue_file(folder, label, collection).unlink()
            records = {label: each for label, each in records.items() if label in active}
            cases = cases[cases["method"].isin(active)].reset_index(drop=True)
        self.manifest.contestants, self.context["cases"] = list(records.values()), cases

    def _notice_of_few_cases(self) -> list[str]:
        drawn = pd.Series(
            case.protocol.name
            for cases in self._made[0].cases.values()
            for case in cases
            if case.protocol.role != "known"
        )
        if drawn.empty or (most := drawn.value_counts().max()) >= ENOUGH_CASES:
            return []
        return [
            f"Cases are few (at most {most} of a protocol), so false-positive rates and power are "
            "rough. For firmer ones, raise --replicates."
        ]


def _summary(suites: list[Suite]) -> str:
    """A line for the terminal on what was read."""
    genes = {data.id: len(data.genes) for suite in suites for data in suite.everything}
    dropped = pd.concat(x.account for x in suites).drop_duplicates("dataset")["genes_dropped"]
    sets = sum(len(suite.knowledge.sets) for suite in suites)
    return (
        f"{suites[0].name}: {counted(len(genes), 'dataset')}, case against control, with "
        f"{span(genes.values())} genes ({dropped.sum():,} dropped in all); "
        f"{sets:,} sets tested. The full account is in tables/account.tsv."
    )


def _suitable(
    suites: list[Suite],
    counts: Mapping[str, int | None],
    registry: Registry,
    insist: bool,
) -> tuple[list[dict[str, int | None]], list[str]]:
    """The protocols that suit each collection, and notices of those that suit none."""
    reasons = [unsuitable(suite, counts, registry) for suite in suites]
    nowhere = {name: why for name, why in reasons[0].items() if all(name in x for x in reasons)}
    for own in reasons:
        if own and len(own) == len(counts):
            raise EnrichbenchError(next(iter(own.values())))
    # A preset is meant for any suite, but a protocol that the user has named must run.
    if insist and nowhere:
        raise EnrichbenchError(next(iter(nowhere.values())))
    missed = (why for name, why in nowhere.items() if not registry.protocols[name].where_suitable)
    suitable = [{name: n for name, n in counts.items() if name not in own} for own in reasons]
    return suitable, [f"A protocol is left out: {why}." for why in missed]
