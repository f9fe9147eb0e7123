"""Suites that are made of pinned files, by recipes that are data.

A recipe is a folder of `catalogues` with `recipe.yaml`, a table of its `datasets`, and their
`samples` with groups and blocks. In any text of a recipe, `{id}` stands for the dataset's id.
"""

from pathlib import Path
from typing import Literal

import pandas as pd
import pydantic

from enrichbench.base.documents import Record, read_yaml
from enrichbench.datasets.public.catalogue import FOLDER


class Source(Record):
    """Files under one address, each with its SHA-256, or `git:` and its git blob id."""

    credit: str
    terms: str
    address: str
    files: dict[str, str]


class Place(Record):
    """Where something lies: a source's `file`, a `member` of that archive, a `node` of that R data.

    `file` and `member` may be patterns. Without a `node`, the content is tab-separated text.
    """

    source: str
    file: str = "*"
    member: str = ""
    node: str | None = None
    header: bool = True


class IdMap(Place):
    """A table that translates the ids in one column into those in another.

    The columns of a named vector are `name` and `value`.
    """

    columns: tuple[str, str] = ("0", "1")
    source: str = ""
    # An array that no pinned file covers takes GEO's annotation.
    platform: str = ""


class Matrix(Place):
    """Values by row and sample; or, if `column` is given, that column of a file for each sample.

    `rows` is the column or R node with the rows' ids, and `names` the node with the samples', if
    the table lacks them. An id is what comes `after` a mark. The maps `ids` are applied in turn:
    the recipe's, or the package's such as `human symbol`. `array` is a node that names one more
    map, and `groups` a table of samples, marked `c` or `d`.
    """

    rows: str = ""
    names: str = ""
    after: str = ""
    column: str = ""
    ids: tuple[str, ...] = ()
    array: str = ""
    groups: str = ""
    scale: Literal["log2", "counts", "linear", "unlogged", "log10 p of a fall"] = "log2"
    decimals: int = 2


class Knowledge(Place):
    """A file of the suite: `bundled` in the package, a named `resource`, or converted.

    Converted sets are a GMT file or an R list; `titles` names them, and `keep` numbers those to
    take. A network is an R list of neighbours or a table of pairs, and a topology KGML files.
    """

    source: str = ""
    bundled: str = ""
    resource: str = ""
    ids: tuple[str, ...] = ()
    titles: Place | str = ""
    keep: Place | None = None
    sizes: tuple[int, int] | None = None
    without_own_gene: bool = False


class Recipe(Record):
    """`targets` gives each disease's target in each collection; `keys` go into the suite's file."""

    sources: dict[str, Source]
    maps: dict[str, IdMap] = pydantic.Field(default_factory=dict)
    matrices: dict[str, Matrix]
    sets: dict[str, Knowledge]
    topology: Knowledge | None = None
    networks: dict[str, Knowledge] = pydantic.Field(default_factory=dict)
    truth: tuple[str, ...] = ()
    targets: dict[str, dict[str, str]] = pydantic.Field(default_factory=dict)
    keys: dict[str, int | str] = pydantic.Field(default_factory=dict)


def has_recipe(suite: str) -> bool:
    return (FOLDER / suite).is_dir()


def read_recipe(suite: str) -> tuple[Recipe, pd.DataFrame, pd.DataFrame]:
    """The recipe with its tables of datasets and samples.

    A sample's `columns` are the source's names for it, if those differ; several are summed.
    """
    tables = (_table(FOLDER / suite / f"{name}.tsv") for name in ("datasets", "samples"))
    datasets, samples = tables
    return read_yaml(FOLDER / suite / "recipe.yaml", Recipe), datasets, samples


def _table(path: Path) -> pd.DataFrame:
    if not path.exists():
        return pd.DataFrame(columns=["dataset", "sample", "group", "block", "columns"])
    return pd.read_csv(path, sep="\t", dtype=str, na_filter=False)
