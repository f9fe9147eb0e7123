"""The gene sets, gene tables and network that the package carries. NOTICE has their credits."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from enrichbench.io.gene_ids.ids import kind_of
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
        names, table = pa.array(genes, pa.string()), _to_human(*self)
        human = table.of(names)
        # R turns the hyphens of names into dots.
        if pc.any(dotted := pc.match_substring(names, ".")).as_py():
            hyphened = table.of(pc.replace_substring(names, ".", "-"))
            human = pc.if_else(pc.and_(dotted, pc.equal(human, "")), hyphened, human)
        return human.to_numpy(zero_copy_only=False)


class _Pairs(NamedTuple):
    """Of a key's several values, the first counts."""

    keys: pa.Array
    values: pa.Array

    def of(self, keys: pa.Array) -> pa.Array:
        # Arrow hashes the second array afresh, so that is kept short.
        among = pc.is_in(self.keys, keys)
        places = pc.index_in(keys, self.keys.filter(among))
        return self.values.filter(among).take(places).fill_null("")

    def unambiguous(self) -> "_Pairs":
        """With '' for each key that has several values."""
        codes = self.keys.dictionary_encode().indices.to_numpy()
        one = np.empty_like(codes)
        one[codes] = np.arange(len(codes))
        differs = pc.not_equal(self.values.take(one[codes]), self.values)
        several = np.isin(codes, codes[np.asarray(differs)])
        return _Pairs(self.keys, pc.if_else(several, "", self.values))

    def as_dict(self) -> dict[str, str]:
        pairs = dict(zip(*(each.to_pylist()[::-1] for each in self), strict=True))
        return {key: value for key, value in pairs.items() if value}


@cache
def _table(species: str) -> pa.Table:
    kinds = dict.fromkeys([*COLUMNS.values(), "aliases", "human_entrez"], pa.string())
    with (FOLDER / f"{species}-genes.tsv.gz").open("rb") as stream:
        return csv.read_csv(
            pa.CompressedInputStream(stream, "gzip"),
            csv.ReadOptions(use_threads=False),
            csv.ParseOptions(delimiter="\t"),
            csv.ConvertOptions(column_types=kinds),
        )


@cache
def _pairs(species: str, column: str) -> _Pairs:
    """Each name in a column, and its gene's human Entrez id."""
    table = _table(species)
    cells = pc.split_pattern(table[column].combine_chunks(), "|")
    genes = table["entrez" if species == "human" else "human_entrez"].combine_chunks()
    named = pc.not_equal(cells.flatten(), "")
    return _Pairs(
        cells.flatten().filter(named), genes.take(cells.value_parent_indices()).filter(named)
    )


@cache
def _to_human(species: str, column: str) -> _Pairs:
    if column == "entrez" and species == "human":
        return _Pairs(*[_table(species)[column].combine_chunks()] * 2)
    aliases = ["aliases"] if (species, column) == ("human", "symbol") else []
    parts = [_pairs(species, each).unambiguous() for each in (column, *aliases)]
    return _Pairs(*map(pa.concat_arrays, zip(*parts, strict=True)))


@cache
def entrez_ids(species: str, column: str) -> dict[str, str]:
    """The human Entrez id of each `symbol`, `ensembl` or `entrez` id that has exactly one.

    `species` is `human` or `mouse`. An alias counts only where it is no gene's current symbol.
    """
    return _to_human(species, column).as_dict()


@cache
def own_ids(naming: Naming) -> dict[str, str]:
    """For each human Entrez id, its gene's first id of this kind."""
    return _Pairs(*reversed(_pairs(*naming))).as_dict()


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
    return _symbols(tuple(genes)).copy()


@lru_cache(maxsize=2)
def _symbols(ids: tuple[str, ...]) -> Ids:
    genes = as_ids(ids)
    if (naming := naming_of(genes)) is None or naming.column == "symbol":
        return genes
    names = _Pairs(*reversed(_pairs(naming.species, "symbol")))
    symbols = names.of(pa.array(naming.to_human(genes), pa.string())).to_numpy(zero_copy_only=False)
    return np.where(symbols == "", genes, symbols)
