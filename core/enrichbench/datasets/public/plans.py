"""What a named suite's folder is made of, whether a paper's catalogue or a recipe describes it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from enrichbench.datasets.public import github, names, resources, store
from enrichbench.datasets.public.catalogue import read_catalogue
from enrichbench.datasets.public.datasets import FetchResult, fetch_dataset
from enrichbench.datasets.public.recipes import (
    KnowledgeRecipe,
    Recipe,
    has_recipe,
    read_recipe,
    recipe_folder,
)
from enrichbench.datasets.public.recipes.datasets import DatasetConverter
from enrichbench.datasets.public.recipes.knowledge import SUFFIXES, write_knowledge
from enrichbench.datasets.public.recipes.lists import ListConverter
from enrichbench.datasets.public.recipes.sources import SourceReader
from enrichbench.datasets.public.web import Web
from enrichbench.io.gene_ids.organisms import organism_named

# Writes a dataset into a folder, with the user's labels if there are any.
WriteDataset = Callable[[Path, pd.DataFrame | None], FetchResult]


class PlannedFile(NamedTuple):
    """A file that the datasets share, such as sets or a network, and the function that writes it.

    `kind` says what it is for. `name` tells apart several collections or networks.
    """

    kind: str
    name: str
    file: str
    write: Callable[[Path], object]


class PlannedDataset(NamedTuple):
    """A dataset's row of datasets.tsv, and the function that writes its folder."""

    description: dict[str, object]
    write: WriteDataset


@dataclass(frozen=True)
class SuitePlan:
    """Everything that a fetch of one suite will write.

    Attributes
    ----------
    organism
        KEGG's code of the species.
    not_fetched
        The reason for each of a paper's datasets that is left out.
    keys
        Further keys for the suite's file.
    targets
        For each collection, the target of each disease.
    credits
        A row for each pinned source, with its credit, terms and address.
    """

    organism: str
    files: list[PlannedFile]
    datasets: dict[str, PlannedDataset]
    not_fetched: dict[str, str] = field(default_factory=dict)
    keys: dict[str, int | str] = field(default_factory=dict)
    targets: dict[str, dict[str, str]] = field(default_factory=dict)
    credits: pd.DataFrame = field(default_factory=pd.DataFrame)


def plan_of(suite: str, web: Web) -> SuitePlan:
    """The plan of a named suite. Nothing is downloaded until one of its functions is called."""
    return _plan_of_recipe(suite, web) if has_recipe(suite) else _plan_of_catalogue(suite, web)


def organism_of(suite: str) -> str:
    """KEGG's code of the species whose ids a named suite has."""
    return (read_recipe(suite) if has_recipe(suite) else read_catalogue(suite))[0].organism


def _resource_file(web: Web, organism: str, kind: str, name: str) -> PlannedFile:
    def write(target: Path) -> None:
        store.copy(resources.obtain(kind, name, organism_named(organism), web), target)

    return PlannedFile(kind, name, names.RESOURCES[kind][name], write)


def _truth_file(web: Web, key: str) -> PlannedFile:
    def write(target: Path) -> None:
        store.record(target, github.truth(web, key, target))

    return PlannedFile(key, key, f"{key}.tsv", write)


def _plan_of_catalogue(suite: str, web: Web) -> SuitePlan:
    catalogue, paper_datasets = read_catalogue(suite)
    organism = catalogue.organism
    files = [_resource_file(web, organism, kind, "kegg") for kind in ("sets", "topology")]
    files += [_truth_file(web, key) for key in catalogue.truth]
    files += [_resource_file(web, organism, "network", name) for name in catalogue.networks]
    datasets = {}
    for dataset in paper_datasets:
        description: dict[str, object] = {
            "id": dataset.name,
            "organism": organism,
            "disease": dataset.disease,
            "target": dataset.target,
            "knockout": dataset.facts.knockout,
            "origin": dataset.accession,
        }
        write = partial(fetch_dataset, web, catalogue.service, dataset)
        datasets[dataset.name] = PlannedDataset(description, write)
    return SuitePlan(organism, files, datasets, catalogue.not_fetched)


def _plan_of_recipe(suite: str, web: Web) -> SuitePlan:
    recipe, table, samples = read_recipe(suite)
    reader = SourceReader(recipe, recipe_folder(suite, recipe), web)
    files = _knowledge_files(reader, web)
    matrices = DatasetConverter(reader)
    lists = ListConverter(reader, recipe.lists) if recipe.lists else None
    if lists:
        files.append(PlannedFile("background", "", "background.txt", lists.write_background))

    datasets = {}
    for number, (_, row) in enumerate(table.iterrows()):
        sheet = samples[samples["dataset"] == row["id"]].set_index("sample")
        write = partial(lists.write, row) if lists else partial(matrices.write, row, sheet)
        # A dataset's number seeds its cases, which must not change if another is not fetched.
        description = {"id": row["id"], "organism": recipe.organism, **row, "number": number}
        description.pop("matrix", None)
        datasets[row["id"]] = PlannedDataset(description, write)
    return SuitePlan(
        recipe.organism,
        files,
        datasets,
        keys=recipe.keys,
        targets=_targets_by_collection(recipe),
        credits=_credits(recipe),
    )


def _knowledge_files(reader: SourceReader, web: Web) -> list[PlannedFile]:
    recipe = reader.recipe

    def planned(kind: str, name: str, knowledge: KnowledgeRecipe) -> PlannedFile:
        if knowledge.resource:
            return _resource_file(web, recipe.organism, kind, knowledge.resource)

        def write(target: Path) -> None:
            store.record(target, write_knowledge(reader, kind, knowledge, target))

        return PlannedFile(kind, name, knowledge.bundled or name + SUFFIXES[kind], write)

    files = [planned("sets", name, each) for name, each in recipe.sets.items()]
    if recipe.topology:
        files.append(planned("topology", "kegg", recipe.topology))
    files += [_truth_file(web, key) for key in recipe.truth]
    return files + [planned("network", name, each) for name, each in recipe.networks.items()]


def _targets_by_collection(recipe: Recipe) -> dict[str, dict[str, str]]:
    if not recipe.targets:
        return {}
    return {
        name: {disease: own[name] for disease, own in recipe.targets.items() if name in own}
        for name in recipe.sets
    }


def _credits(recipe: Recipe) -> pd.DataFrame:
    rows = [
        (name, source.credit, source.terms, " ".join(source.addresses) or "in the package")
        for name, source in recipe.sources.items()
    ]
    return pd.DataFrame(rows, columns=["source", "credit", "terms", "address"])
