"""A recipe's gene lists and their background, converted and written to its suite."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.public import replies, store
from enrichbench.datasets.public.datasets import LIST_FILE, FetchResult
from enrichbench.datasets.public.recipes import ListRecipe
from enrichbench.datasets.public.recipes.sources import SourceReader
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.writing import write_bytes


class SourceLists(NamedTuple):
    """The changed genes of every experiment in the sources, and the background of them all."""

    changed: dict[str, set[str]]
    background: set[str]
    origin: Origin


class ListConverter:
    """Writes the datasets that a recipe's `lists` describe."""

    def __init__(self, reader: SourceReader, recipe: ListRecipe) -> None:
        self._reader, self._recipe = reader, recipe

    @cached_property
    def _lists(self) -> SourceLists:
        self._reader.start_tracking()
        translate = self._reader.translator(self._recipe.ids)
        lines: dict[str, list[set[str]]] = defaultdict(list)
        for file in self._recipe.files:
            with replies.parsing(f"the source {file.source}"):
                for fields in self._reader.lines(file):
                    name, *genes = fields[file.id_field :]
                    # An id names a folder, and Windows allows no colon there.
                    experiment = lines[name.replace(":", "_")]
                    own = {gene for each in genes if (gene := translate(each))}
                    # A source may hold an experiment twice.
                    if own not in experiment:
                        experiment.append(own)
        # A gene that is listed as both raised and lowered is no evidence of either.
        changed = {
            name: {gene for gene, n in _occurrences(own).items() if n == 1}
            for name, own in lines.items()
        }
        listed = _occurrences(changed.values())
        background = {gene for gene, n in listed.items() if n >= self._recipe.least_lists}
        return SourceLists(changed, background, self._reader.origin())

    def write_background(self, target: Path) -> None:
        self._write_genes(self._lists.background, target)

    def write(
        self, dataset: pd.Series, folder: Path, user_labels: pd.DataFrame | None
    ) -> FetchResult:
        """Write one dataset's list, given its row of the recipe's table."""
        if user_labels is not None:
            raise EnrichbenchError("it is a gene list, and has no samples to label")
        changed = self._lists.changed[dataset["id"]]
        genes = (changed & self._lists.background) - {dataset.get("own_gene")}
        self._write_genes(genes, folder / LIST_FILE)
        return FetchResult("ready", "", {"conversion": f"{len(genes):,} genes"})

    def _write_genes(self, genes: set[str], target: Path) -> None:
        write_bytes("".join(f"{gene}\n" for gene in sorted(genes)).encode(), target)
        store.record(target, self._lists.origin)


def _occurrences(lists: Iterable[set[str]]) -> Counter[str]:
    return Counter(gene for genes in lists for gene in genes)
