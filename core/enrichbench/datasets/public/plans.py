"""What a named suite's folder is made of, whether a paper's catalogue or a recipe describes it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from enrichbench.datasets.public import github, names, resources, store
from enrichbench.datasets.public.catalogue import read_catalogue
from enrichbench.datasets.public.datasets import Outcome, fetch_dataset
from enrichbench.datasets.public.recipes import Knowledge, has_recipe, knowledge, read_recipe
from enrichbench.datasets.public.recipes.datasets import convert
from enrichbench.datasets.public.recipes.sources import Sources
from enrichbench.datasets.public.web import Web

DESCRIBING_COLUMNS = ("id", "organism", "disease", "target", "knockout", "origin")
SOURCE_COLUMNS = ["source", "credit", "terms", "address"]


class Part(NamedTuple):
    """A file of knowledge or truth, which `bring` writes. `kind` is its key in the suite's file."""

    kind: str
    name: str
    file: str
    bring: Callable[[Path], object]


class Entry(NamedTuple):
    """A dataset's row of datasets.tsv, and what writes its folder, given any labels of the user."""

    described: dict[str, object]
    fetch: Callable[[Path, pd.DataFrame | None], Outcome]


@dataclass(frozen=True)
class Plan:
    """`targets` has each collection's target for each disease."""

    parts: list[Part]
    datasets: dict[str, Entry]
    not_fetched: dict[str, str] = field(default_factory=dict)
    keys: dict[str, int | str] = field(default_factory=dict)
    targets: dict[str, dict[str, str]] = field(default_factory=dict)
    sources: pd.DataFrame = field(default_factory=pd.DataFrame)


def plan_of(suite: str, web: Web) -> Plan:
    return (_of_recipe if has_recipe(suite) else _of_catalogue)(suite, web)


def _resource(suite: str, web: Web, kind: str, name: str) -> Part:
    def bring(target: Path) -> None:
        store.copy(resources.obtain(kind, name, names.SUITES[suite], web), target)

    return Part(kind, name, names.RESOURCES[kind][name], bring)


def _truth(web: Web, key: str) -> Part:
    return Part(key, key, f"{key}.tsv", lambda x: store.record(x, github.truth(web, key, x)))


def _of_catalogue(suite: str, web: Web) -> Plan:
    catalogue, entries = read_catalogue(suite)
    parts = [_resource(suite, web, kind, "kegg") for kind in ("sets", "topology")]
    parts += [_truth(web, key) for key in catalogue.truth]
    parts += [_resource(suite, web, "network", name) for name in catalogue.networks]
    datasets, code = {}, names.SUITES[suite].code
    for each in entries:
        values = each.name, code, each.disease, each.target, each.facts.knockout, each.accession
        described = dict(zip(DESCRIBING_COLUMNS, values, strict=True))
        datasets[each.name] = Entry(
            {**described}, partial(fetch_dataset, web, catalogue.service, each)
        )
    return Plan(parts, datasets, catalogue.not_fetched)


def _of_recipe(suite: str, web: Web) -> Plan:
    recipe, table, samples = read_recipe(suite)
    sources, code = Sources(recipe, web), names.SUITES[suite].code

    def part(kind: str, name: str, what: Knowledge) -> Part:
        if what.resource:
            return _resource(suite, web, kind, what.resource)

        def bring(target: Path) -> None:
            store.record(target, knowledge.convert(sources, kind, what, target))

        return Part(kind, name, what.bundled or name + knowledge.SUFFIXES[kind], bring)

    parts = [part("sets", name, what) for name, what in recipe.sets.items()]
    parts += [part("topology", "kegg", recipe.topology)] if recipe.topology else []
    parts += [_truth(web, key) for key in recipe.truth]
    parts += [part("network", name, what) for name, what in recipe.networks.items()]
    datasets = {}
    for number, (_, row) in enumerate(table.iterrows()):
        sheet = samples[samples["dataset"] == row["id"]].set_index("sample")
        fetch = partial(convert, sources, recipe.matrices[row["matrix"]], row["id"], sheet)
        described = {"id": row["id"], "organism": code, **row.drop("matrix"), "number": number}
        datasets[row["id"]] = Entry(described, fetch)
    targets = {
        name: {disease: own[name] for disease, own in recipe.targets.items() if name in own}
        for name in (recipe.sets if recipe.targets else ())
    }
    rows = [(name, x.credit, x.terms, x.address) for name, x in recipe.sources.items()]
    credits = pd.DataFrame(rows, columns=SOURCE_COLUMNS)
    return Plan(parts, datasets, keys=recipe.keys, targets=targets, sources=credits)
