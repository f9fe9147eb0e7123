"""One table of every tested set, which the reader can search, filter, sort and open.

Twenty contrasts of GO make 140,000 rows, which no browser shows quickly. So the page carries them
as data, and templates/explorer.js draws only those that are asked for.
"""

import base64
import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from enrichbench.model import ALPHA
from enrichbench.output.collections import Tables
from enrichbench.reports.analysis.answer import first_genes
from enrichbench.reports.analysis.views import View, has_guessed_background, views_of
from enrichbench.reports.parts import Facts, Part, Report, Section

SECTION = Section("All gene sets")
NAMED_GENES = 5
GENE_STATISTICS = ["listed", "effect", "t", "p", "q"]
BY_METHOD = ("p_value", "q_value", "p_calibrated", "q_calibrated")


@dataclass(frozen=True)
class Explorer(Part):
    """The table's data. `rows` is JSON; `details` is gzipped JSON in base64, for opened rows."""

    macro = "explorer"
    rows: str
    details: str


@SECTION.add
def every_tested_set(report: Report) -> Iterator[Part]:
    ranked, views = report.table("ranked"), views_of(report.tables)
    sets = ranked.drop_duplicates(["collection", "gene_set"])
    places = pd.MultiIndex.from_frame(sets[["collection", "gene_set"]])
    rows = {
        "ids": sets["gene_set"].tolist(),
        "titles": sets["title"].fillna("").tolist(),
        "views": [_rows(view, places) for view in views],
    }
    details = {**_genes(report.tables, sets), "methods": [_methods(view) for view in views]}
    packed = gzip.compress(_json(details).encode(), compresslevel=3, mtime=0)
    yield Explorer(_json(rows), base64.urlsafe_b64encode(packed).decode())
    effects = "; ".join(dict.fromkeys(view.meaning_of_effect for view in views))
    meanings = {
        "Direction": "The effect's sign; mixed if the signed test does not bear it out.",
        "Effect": f"{effects}.",
        "q": "The expected share of false discoveries down to this set.",
        "Size": "The set's genes that were measured.",
        "Strongest genes": f"The first of the genes that drive a set with p < {ALPHA}.",
    }
    if has_guessed_background(report.tables):
        meanings["q"] = "The adjusted p-value. Under a guessed background it is no error rate."
        meanings["Size"] = "The set's genes that are in the typical background."
    yield Facts(meanings, "meanings")


def _rows(view: View, places: pd.MultiIndex) -> dict[str, object]:
    ranked = view.ranked
    own = pd.MultiIndex.from_frame(ranked[["collection", "gene_set"]])
    return {
        "contrast": view.contrast,
        "collection": view.collection,
        "set": places.get_indexer(own).tolist(),
        "direction": ranked["direction"].tolist(),
        "size": ranked["size"].tolist(),
        "finding": _numbers(ranked["finding"], 9),
        **{name: _numbers(ranked[name]) for name in ("effect", "p", "q")},
        "genes": first_genes(ranked["drivers"].where(ranked["p"] < ALPHA, ""), NAMED_GENES),
    }


def _genes(tables: Tables, sets: pd.DataFrame) -> dict[str, object]:
    """The genes of each set, as places among the measured genes, and each contrast's statistics."""
    genes = tables["genes"]
    measured = genes.drop_duplicates("gene")
    place_of = {gene: place for place, gene in enumerate(measured["gene"])}
    members = []
    for text in sets[["collection", "gene_set"]].merge(tables["set_genes"], how="left")["genes"]:
        names = text.split("\t") if isinstance(text, str) else []
        places = sorted(place_of[name] for name in names if name in place_of)
        # The steps between sorted places are small numbers, which compress far better.
        members.append(np.diff(places, prepend=0).astype(int).tolist())
    statistics = {}
    for contrast, own in genes.groupby("contrast", sort=False):
        numbers = own.set_index("gene").filter(GENE_STATISTICS).dropna(axis=1, how="all")
        aligned = numbers.assign(measured=1).reindex(measured["gene"])
        statistics[contrast] = {name: _numbers(column) for name, column in aligned.items()}
    return {"symbols": measured["symbol"].tolist(), "members": members, "genes": statistics}


def _methods(view: View) -> list[dict[str, str]]:
    """Each method's p-values for the view's rows, unless the rows say it all."""
    if len(view.table("methods")) == 1 and not view.ranked["calibrated"].any():
        return []
    found = []
    for method, own in view.table("results").groupby("method", sort=False):
        aligned = own.set_index("gene_set").reindex(view.ranked["gene_set"])
        found.append({"method": str(method), **{x: _numbers(aligned[x]) for x in BY_METHOD}})
    return found


def _numbers(values: pd.Series, digits: int = 3) -> str:
    """Rounded numbers with commas between them, which is far quicker than a JSON list of them."""
    numbers = values.to_numpy(dtype=float, na_value=np.nan).tolist()
    return ",".join([f"%.{digits}g"] * len(numbers)) % tuple(numbers)


def _json(data: object) -> str:
    """JSON without the two characters that could start markup, so that a page can hold it."""
    return json.dumps(data, separators=(",", ":")).replace("<", r"\u003c").replace("&", r"\u0026")
