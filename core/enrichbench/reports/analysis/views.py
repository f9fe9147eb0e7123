"""An analysis's tables, narrowed to one contrast and one collection."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from enrichbench.base.errors import unknown
from enrichbench.output.collections import Tables
from enrichbench.reports.parts import set_titles

LONGEST_NAME_PART = 48


@dataclass(frozen=True, eq=False)
class View:
    """The rows of one contrast and collection.

    A figure of one set shows `gene_set`. A figure of many shows the first `top`, or its usual
    number if that is None.
    """

    tables: Tables
    contrast: str
    collection: str
    gene_set: str = ""
    top: int | None = None

    @classmethod
    def of(
        cls,
        tables: Tables,
        contrast: str | None,
        collection: str | None,
        gene_set: str | None,
        top: int | None = None,
    ) -> "View":
        """The view that a user names, with the first of whatever is not named.

        A set may be named by its id or its title.
        """
        view = cls(
            tables,
            _chosen(tables, "contrast", contrast),
            _chosen(tables, "collection", collection),
            top=top,
        )
        names = view.ranked["gene_set"].tolist()
        ids = dict(zip(view.ranked["title"], names, strict=True)) | {x: x for x in names}
        if gene_set is None:
            return replace(view, gene_set=next(iter(names), ""))
        if gene_set not in ids:
            raise unknown("gene set", gene_set, ids)
        return replace(view, gene_set=ids[gene_set])

    def table(self, name: str) -> pd.DataFrame:
        table = self.tables[name]
        for column, value in (("contrast", self.contrast), ("collection", self.collection)):
            if column in table:
                table = table[table[column].to_numpy() == value]
        return table

    @cached_property
    def ranked(self) -> pd.DataFrame:
        """The tested sets, best first, each with a `title` that tells it from the others."""
        table = self.table("ranked").reset_index(drop=True)
        return table.assign(title=set_titles(table))

    @cached_property
    def findings(self) -> pd.DataFrame:
        """The findings, with the sets' titles as in `ranked`.

        `specific_title` is empty where the head is itself the most specific set.
        """
        table = self.table("findings").reset_index(drop=True)
        titles = self.ranked.set_index("gene_set")["title"]
        specific = table["specific_set"].map(titles).fillna(table["specific_set"])
        return table.assign(
            title=table["gene_set"].map(titles).fillna(table["gene_set"]),
            specific_title=specific.where(table["specific_set"] != table["gene_set"], ""),
        )

    @cached_property
    def _words(self) -> pd.Series:
        return self.table("contrasts").iloc[0]

    @property
    def alpha(self) -> float:
        """A set is called if its q is below this."""
        return float(self._words["alpha"])

    @property
    def meaning_of_effect(self) -> str:
        return str(self._words["effect"])

    @property
    def meanings(self) -> dict[str, str]:
        """Each direction in the words of the contrast."""
        return {
            "up": self._words["up"],
            "down": self._words["down"],
            "mixed": "no one direction",
            "enriched": "enriched",
            "depleted": "depleted",
            "": "no direction",
        }

    @property
    def name(self) -> str:
        """What tells it from the analysis's other views; empty if there is no other."""
        pairs = ("contrast", self.contrast), ("collection", self.collection)
        return ", ".join(x for column, x in pairs if self.tables["methods"][column].nunique() > 1)


def has_guessed_background(tables: Tables) -> bool:
    """Whether the analysis had the typical background. Its q-values then promise no error rate."""
    account = tables["account"]
    return bool(((account["item"] == "background") & (account["value"] == "typical")).any())


def _chosen(tables: Tables, column: str, asked: str | None) -> str:
    known = list(tables["results"][column].unique())
    if asked is not None and asked not in known:
        raise unknown(column, asked, known)
    return asked or known[0]


def views_of(tables: Tables) -> list[View]:
    """The views in which some set was tested."""
    keys = tables["ranked"][["contrast", "collection"]].drop_duplicates()
    return [View(tables, *each) for each in keys.itertuples(index=False)]


def figure_name(kind: str, *subjects: str) -> str:
    """A name for a figure's files that says what it shows, and is safe on any file system."""
    parts = [kind]
    for subject in subjects:
        letters = unicodedata.normalize("NFKD", subject).encode("ascii", "ignore").decode()
        parts += re.findall("[a-z0-9]+", letters.lower()[:LONGEST_NAME_PART])
    return "-".join(parts)
