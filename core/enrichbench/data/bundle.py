"""The gene sets, gene tables and network that the package carries. NOTICE has their credits."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.data.genes.ids import kind_of
from enrichbench.model import Ids
from enrichbench.model.arrays import as_ids

FOLDER = Path(__file__).parent / "bundled"
SETS = {"hallmark": FOLDER / "hallmark.gmt.gz", "celltypes": FOLDER / "celltypes.gmt.gz"}
GENE_TABLES = [FOLDER / f"{species}-genes.tsv.gz" for species in ("human", "mouse")]
COLUMNS = {"Entrez ids": "entrez", "Ensembl ids": "ensembl", "symbols": "symbol"}
# Other species share some symbols with ours, and half of a mouse annotation has no orthologue.
KNOWN_SHARE = {"entrez": 0.3, "ensembl": 0.1, "symbol": 0.25}
SAMPLED = 2000


class Naming(NamedTuple):
    """A kind of gene id of one species."""

    species: str
    column: str

    def __str__(self) -> str:
        kind = next(words for words, column in COLUMNS.items() if column == self.column)
        return f"{self.species} {kind}"

    def to_human(self, genes: Sequence[str] | Ids) -> Ids:
        """Each gene's human Entrez id, or ''."""
        known = entrez_ids(*self)
        # R turns the hyphens of names into dots.
        return as_ids(known.get(gene) or known.get(gene.replace(".", "-"), "") for gene in genes)


@cache
def _table(species: str) -> pd.DataFrame:
    path = FOLDER / f"{species}-genes.tsv.gz"
    genes = pd.read_csv(path, sep="\t", dtype=object, na_filter=False)
    return genes.assign(human_entrez=genes["entrez"]) if species == "human" else genes


def _pairs(species: str, column: str) -> list[tuple[str, str]]:
    rows = zip(_table(species)[column], _table(species)["human_entrez"], strict=True)
    return [(name, gene) for cell, gene in rows if cell for name in cell.split("|")]


def _single(pairs: list[tuple[str, str]]) -> dict[str, str]:
    """The gene of each name, or '' if it has several."""
    genes: dict[str, str] = {}
    for name, gene in pairs:
        if genes.setdefault(name, gene) != gene:
            genes[name] = ""
    return genes


@cache
def entrez_ids(species: str, column: str) -> dict[str, str]:
    """The human Entrez id of each `symbol`, `ensembl` or `entrez` id that has exactly one.

    `species` is `human` or `mouse`. An alias counts only where it is no gene's current symbol.
    """
    known = _single(_pairs(species, column))
    if column == "symbol" and "aliases" in _table(species):
        known = _single(_pairs(species, "aliases")) | known
    return {name: gene for name, gene in known.items() if gene}


@cache
def own_ids(naming: Naming) -> dict[str, str]:
    """For each human Entrez id, its gene's first id of this kind."""
    return {gene: name for name, gene in reversed(_pairs(*naming))}


def naming_of(genes: Sequence[str] | Ids) -> Naming | None:
    """Whose ids these are, if the human or the mouse table knows enough of them."""
    some = list(genes[:: 1 + len(genes) // SAMPLED])
    column, shares = COLUMNS[kind_of(some)], {}
    for naming in (Naming(species, column) for species in ("human", "mouse")):
        shares[naming] = np.mean(naming.to_human(some) != "") if some else 0
        if shares[naming] > 0.5:
            break
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= KNOWN_SHARE[column] else None


def symbols_of(genes: Ids) -> Ids:
    """Each gene's symbol in its own species, or else its id."""
    if (naming := naming_of(genes)) is None or naming.column == "symbol":
        return genes
    symbols = own_ids(naming._replace(column="symbol"))
    pairs = zip(genes, naming.to_human(genes), strict=True)
    return as_ids(symbols.get(human, gene) for gene, human in pairs)
