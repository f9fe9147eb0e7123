"""An analysis' tables, narrowed to one contrast and one collection."""

from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from enrichbench.base.errors import unknown
from enrichbench.model import ALPHA
from enrichbench.output.collections import Tables
from enrichbench.reports.parts import set_titles


@dataclass(frozen=True, eq=False)
class View:
    """`gene_set` is the one that a figure of one set shows."""

    tables: Tables
    contrast: str
    collection: str
    gene_set: str = ""

    @classmethod
    def of(
        cls, tables: Tables, contrast: str | None, collection: str | None, gene_set: str | None
    ) -> "View":
        """The first of whatever is not named."""
        chosen = []
        for column, asked in ("contrast", contrast), ("collection", collection):
            known = list(tables["results"][column].unique())
            if asked is not None and asked not in known:
                raise unknown(column, asked, known)
            chosen.append(asked or known[0])
        ranked = (view := cls(tables, *chosen)).ranked
        ids = dict(
            zip([*ranked["gene_set"], *ranked["title"]], [*ranked["gene_set"]] * 2, strict=True)
        )
        if gene_set is not None and gene_set not in ids:
            raise unknown("gene set", gene_set, ids)
        return replace(view, gene_set=ids[gene_set] if gene_set else next(iter(ids), ""))

    def table(self, name: str) -> pd.DataFrame:
        table = self.tables[name]
        own = table["contrast"] == self.contrast
        return table[
            own & (table["collection"] == self.collection) if "collection" in table else own
        ]

    @cached_property
    def ranked(self) -> pd.DataFrame:
        """With a name for each set in `title`, and the number of sets in its theme."""
        table = self.table("ranked").reset_index(drop=True)
        sizes = table["group"].map(table["group"].value_counts())
        return table.assign(title=set_titles(table), theme_size=sizes)

    @property
    def heads(self) -> pd.DataFrame:
        return self.ranked[self.ranked["group"] == self.ranked["gene_set"]]

    @property
    def findings(self) -> pd.DataFrame:
        """The heads of the themes that are significant."""
        return self.heads[self.heads["q"] < ALPHA]

    @property
    def meanings(self) -> dict[str, str]:
        """Each direction in the words of the contrast."""
        row = self.table("contrasts").iloc[0]
        return {
            "up": row["up"],
            "down": row["down"],
            "mixed": "changed both ways",
            "enriched": "enriched",
            "depleted": "depleted",
        }

    @property
    def name(self) -> str:
        """What tells it from the analysis' other views; '' if there is none."""
        pairs = ("contrast", self.contrast), ("collection", self.collection)
        return ", ".join(x for column, x in pairs if self.tables["methods"][column].nunique() > 1)


def views_of(tables: Tables) -> list[View]:
    """Those in which some set was tested."""
    keys = tables["ranked"][["contrast", "collection"]].drop_duplicates()
    return [View(tables, *each) for each in keys.itertuples(index=False)]
