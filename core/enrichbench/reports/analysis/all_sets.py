"""One table of every tested set, which the reader can search, filter, sort and open.

Twenty contrasts of GO make 140,000 rows, which no browser shows quickly. So the page carries them
as data, and templates/explorer.js draws only those that are asked for.
"""

import base64
import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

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
    texts = sets[["collection", "gene_set"]].merge(tables["set_genes"], how="left")["genes"]
    members = _steps(texts, measured["gene"])
    statistics = {}
    for contrast, own in genes.groupby("contrast", sort=False):
        numbers = own.set_index("gene").filter(GENE_STATISTICS).dropna(axis=1, how="all")
        aligned = numbers.assign(measured=1).reindex(measured["gene"])
        statistics[contrast] = {name: _numbers(column) for name, column in aligned.items()}
    return {"symbols": measured["symbol"].tolist(), "members": members, "genes": statistics}


def _steps(texts: pd.Series, measured: pd.Series) -> list[list[int]]:
    """For each text of genes, the steps between their sorted places among the `measured` ones.

    Those are small numbers, which compress far better than the places do.
    """
    genes = pc.split_pattern(_arrow(texts), "\t")
    places = pc.index_in(genes.flatten(), _arrow(measured)).fill_null(-1).to_numpy()
    sets = genes.value_parent_indices().to_numpy()[places >= 0]
    # One sort orders the places within every set.
    places = np.sort(sets * len(measured) + places[places >= 0]) % len(measured)
    is_first = np.diff(sets, prepend=-1) > 0
    steps = np.where(is_first, places, np.diff(places, prepend=0)).tolist()
    starts = sets.searchsorted(np.arange(len(texts) + 1)).tolist()
    return [steps[start:end] for start, end in pairwise(starts)]


def _arrow(texts: pd.Series) -> pa.Array:
    return pa.array(texts.to_numpy(dtype=object), pa.large_string(), from_pandas=True)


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
