"""Suites that are made of pinned files, by recipes that are data.

A recipe is a folder of `catalogues`. It holds `recipe.yaml`, whose keys are the fields of `Recipe`;
`datasets.tsv`, with a row for each dataset; and, if there are matrices, `samples.tsv` with each
sample's group and block. In any text of a `DataRecipe`, `{id}` stands for the dataset's id.
"""

from pathlib import Path
from typing import Literal

import pandas as pd
import pydantic

from enrichbench.base.documents import Record, read_yaml
from enrichbench.datasets.public.names import CATALOGUES

SAMPLE_COLUMNS = ["dataset", "sample", "group", "block", "columns"]


class PinnedSource(Record):
    """Files that one maker published, each with its SHA-256, or `git:` and its git blob id.

    `address` is the folder that holds them, or a list of copies of it to try in turn. Without an
    address, the package carries the files in the recipe's folder.
    """

    credit: str
    terms: str
    address: str | tuple[str, ...] = ()
    files: dict[str, str]

    @property
    def addresses(self) -> tuple[str, ...]:
        return (self.address,) if isinstance(self.address, str) else self.address


class Location(Record):
    """Where some content is: a source's `file`, a `member` of that archive, a `node` of R data.

    `file` and `member` may be patterns. Without a `node`, the content is a table as text.
    `where` keeps the rows of a table that have one of the given values in each named column.
    """

    source: str
    file: str = "*"
    member: str = ""
    node: str | None = None
    header: bool = True
    separator: str = "\t"
    where: dict[str, tuple[str, ...]] = pydantic.Field(default_factory=dict)


class IdMap(Location):
    """A table that translates the ids in one of its `columns` into those in the other.

    The columns of a named R vector are `name` and `value`. Instead of a table, a map may be GEO's
    annotation of a `platform`, or the `first_of` several other maps that knows an id.
    """

    source: str = ""
    columns: tuple[str, str] = ("0", "1")
    platform: str = ""
    first_of: tuple[str, ...] = ()


class DataRecipe(Location):
    """How to read the values of one or more datasets: a table of rows by samples.

    Attributes
    ----------
    rows, names
        The column or R node with the rows' ids, and the node with the samples' names, if the table
        lacks them.
    after, before
        If given, a row's id is the part after the last such mark, or before the first.
    column
        If given, each sample is a file of its own, and this is the column with its values.
    ids
        The maps to apply to the rows' ids in turn: the recipe's, or those that the package carries,
        such as `human symbol` or `mouse ensembl`, which lead to human Entrez ids.
    array
        An R node that names the array, whose map is applied first.
    groups
        An R node with a table of the samples, marked `c` (control) or `d` (disease).
    scale
        What the values are. `linear` intensities are logged and quantile-normalised, and `unlogged`
        ones only logged. The last two are gene statistics, not samples.
    normalise
        Whether `linear` intensities are normalised over the whole source, or over each dataset's
        own samples and genes.
    least_total
        Rows with fewer counts than this in the dataset's samples together are dropped.
    """

    rows: str = ""
    names: str = ""
    after: str = ""
    before: str = ""
    column: str = ""
    ids: tuple[str, ...] = ()
    array: str = ""
    groups: str = ""
    scale: Literal[
        "log2", "counts", "linear", "unlogged", "log10 p of a fall", "log2 fold change"
    ] = "log2"
    normalise: Literal["source", "dataset"] = "source"
    decimals: int = 2
    least_total: int = 0


class ListFile(Location):
    """Lines of genes. The field numbered `id_field`, from 0, is the dataset's id; genes follow."""

    id_field: int = 0


class ListRecipe(Record):
    """How to read datasets that are gene lists, each with a line of raised and of lowered genes.

    The genes that were measured are not known. The background is therefore the genes that are
    listed in at least `least_lists` experiments of the files.
    """

    files: tuple[ListFile, ...]
    ids: tuple[str, ...] = ()
    least_lists: int = 2


class KnowledgeRecipe(Location):
    """How to get sets, a network or a topology: `bundled`, as a named `resource`, or converted.

    Sets are converted from a GMT file, an R list or a table; a network from an R list of neighbours
    or a table of pairs; and a topology from KGML files. The attributes below are for sets.

    Attributes
    ----------
    columns
        A table's columns of sets and of genes.
    titles
        The location of the sets' titles, or one title in which `{id}` stands for a set's name.
    keep
        An R node with the numbers, from 1, of the sets to take.
    only_with_topology
        Whether to take only the sets that the recipe's topology has a diagram for.
    measured_in
        If given, members that none of these entries of `matrices` has a row for are dropped.
    sizes
        The least and greatest number of members of a set that is kept.
    without_own_gene
        Whether a set that is named after a gene loses that gene.
    """

    source: str = ""
    bundled: str = ""
    resource: str = ""
    ids: tuple[str, ...] = ()
    columns: tuple[str, str] | None = None
    titles: Location | str = ""
    keep: Location | None = None
    only_with_topology: bool = False
    measured_in: tuple[str, ...] = ()
    sizes: tuple[float, float] = (0, float("inf"))
    without_own_gene: bool = False


class Recipe(Record):
    """The content of `recipe.yaml`.

    Attributes
    ----------
    based_on
        Another suite, whose tables are used, and whose keys hold unless they are given here.
    organism
        KEGG's code of the species whose ids the suite has.
    id_pattern
        What the suite's ids look like; any others are dropped. By default they are Entrez ids.
    matrices, lists
        How to read the datasets. The column `matrix` of `datasets.tsv` names a dataset's entry of
        `matrices`. A recipe with `lists` has no such column.
    truth
        The tables of related pathways and of relevance to fetch, by their keys in a suite's file.
    targets
        For each disease, its target in each collection.
    keys
        Keys that are copied into the suite's file, such as `note` and `replicates`.
    """

    based_on: str = ""
    organism: str = "hsa"
    id_pattern: str = r"\d+"
    sources: dict[str, PinnedSource] = pydantic.Field(default_factory=dict)
    maps: dict[str, IdMap] = pydantic.Field(default_factory=dict)
    matrices: dict[str, DataRecipe] = pydantic.Field(default_factory=dict)
    lists: ListRecipe | None = None
    sets: dict[str, KnowledgeRecipe]
    topology: KnowledgeRecipe | None = None
    networks: dict[str, KnowledgeRecipe] = pydantic.Field(default_factory=dict)
    truth: tuple[str, ...] = ()
    targets: dict[str, dict[str, str]] = pydantic.Field(default_factory=dict)
    keys: dict[str, int | str] = pydantic.Field(default_factory=dict)


def has_recipe(suite: str) -> bool:
    """Whether a named suite is made by a recipe, and not from a paper's catalogue."""
    return (CATALOGUES / suite).is_dir()


def recipe_folder(suite: str, recipe: Recipe) -> Path:
    """The folder with a recipe's tables and any files that the package carries for it."""
    return CATALOGUES / (recipe.based_on or suite)


def read_recipe(suite: str) -> tuple[Recipe, pd.DataFrame, pd.DataFrame]:
    """The recipe with its tables of datasets and samples.

    A dataset's `own_gene`, if it has one, is left out of its data. A sample's `columns` are the
    source's names for it, if those differ; several, joined by `+`, are summed.
    """
    recipe = read_yaml(CATALOGUES / suite / "recipe.yaml", Recipe)
    if recipe.based_on:
        own_keys = {key: getattr(recipe, key) for key in recipe.model_fields_set}
        base = read_yaml(CATALOGUES / recipe.based_on / "recipe.yaml", Recipe)
        recipe = base.model_copy(update=own_keys | {"keys": base.keys | recipe.keys})
    folder = recipe_folder(suite, recipe)
    sheet = folder / "samples.tsv"
    samples = _read_table(sheet) if sheet.exists() else pd.DataFrame()
    samples = samples.reindex(columns=SAMPLE_COLUMNS, fill_value="")
    return recipe, _read_table(folder / "datasets.tsv"), samples


def _read_table(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", dtype=str, na_filter=False)
