"""The gene tables that the package carries, one for each species.

To add a species, add its table to the folder, and its name to `PARTIAL_SPECIES`. A table has a row
for each gene and the columns `entrez`, `symbol` and `ensembl`. It may have `aliases`. Unless it is
the human one, `human_entrez` has the genes whose orthologue this is, the closest first. Any cell
may be empty.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv

from enrichbench.io import bundle
from enrichbench.io.gene_ids.kinds import kind_name, kind_of
from enrichbench.io.gene_ids.organisms import find_organism
from enrichbench.io.gene_ids.table import ENSEMBL, ENTREZ, SYMBOL, GeneIds, GeneTable, IdColumn
from enrichbench.model import Ids

HUMAN = "human"
SPECIES = (HUMAN, "mouse")
"""The species whose tables have nearly every gene, and which are recognised without being named."""
PARTIAL_SPECIES = ("rat", "zebrafish", "fly", "worm")
"""The species whose tables have only the genes that resemble a human one."""
HUMAN_ENTREZ = "human_entrez"
# The share of a file's ids that a table must know for them to count as its species'. Other species
# share some symbols with ours, and any numbers may be Entrez ids, but no Ensembl id is shared.
LEAST_KNOWN_SHARE = {ENTREZ: 0.3, ENSEMBL: 0.1, SYMBOL: 0.25}
# The same for a species that the user has named, of whose genes a partial table may know few.
LEAST_NAMED_SHARE = 0.05
SAMPLED_IDS = 2000


def table_file(species: str) -> Path:
    return bundle.FOLDER / f"{species}-genes.tsv.gz"


TABLE_FILES = {species: table_file(species) for species in SPECIES}


@cache
def carried_table(species: str) -> GeneTable:
    """A species' table. It is a constant of the package, loaded when it is first needed."""
    types = dict.fromkeys([ENTREZ, SYMBOL, ENSEMBL, "aliases", HUMAN_ENTREZ], pa.string())
    with table_file(species).open("rb") as stream:
        table = csv.read_csv(
            pa.CompressedInputStream(stream, "gzip"),
            csv.ReadOptions(use_threads=False),
            csv.ParseOptions(delimiter="\t"),
            csv.ConvertOptions(column_types=types),
        )
    columns = {name: IdColumn.of_cells(table[name].combine_chunks()) for name in table.column_names}
    columns.setdefault(HUMAN_ENTREZ, columns[ENTREZ])
    aliases = columns.pop("aliases", None)
    return GeneTable("enrichbench's gene table", columns, aliases)


def _orthologue_table(species: str) -> GeneTable:
    """The table that leads from a species' ids to human Entrez ids and back.

    Orthologues were paired under their own ids, and the pinned suites were mapped by those alone,
    so only human aliases count here.
    """
    table = carried_table(species)
    return table if species == HUMAN else replace(table, aliases=None)


class Naming(NamedTuple):
    """A kind of gene id of one species, such as mouse symbols."""

    species: str
    column: str

    def __str__(self) -> str:
        kind = kind_name(self.column, find_organism(self.species))
        # FlyBase and WormBase name the species themselves.
        return kind if kind.lower().startswith(self.species) else f"{self.species} {kind}"

    def to_human(self, genes: GeneIds) -> Ids:
        """The Entrez id of each gene or of its human orthologue, or ''."""
        return _orthologue_table(self.species).translate(genes, self.column, HUMAN_ENTREZ).ids

    def translate(self, genes: GeneIds, target: "Naming", present: GeneIds = ()) -> Ids:
        """Each gene's id in the `target` naming, or ''. For `present`, see `GeneTable.translate`.

        Orthologues are used only between species, so within one no gene is lost for lack of one.
        """
        if self.species == target.species:
            table = carried_table(self.species)
            return table.translate(genes, self.column, target.column, present).ids
        table = _orthologue_table(target.species)
        return table.translate(self.to_human(genes), HUMAN_ENTREZ, target.column, present).ids

    def count_known(self, genes: GeneIds) -> int:
        """How many of the ids name one gene of the species."""
        return int(np.sum(carried_table(self.species).rows_of(genes, self.column) >= 0))


def naming_of(genes: GeneIds, expected: str | None = None) -> Naming | None:
    """The species and kind of these ids, if a carried table knows enough of them.

    One of the `PARTIAL_SPECIES` is considered only if it is `expected`.
    """
    if not len(genes):
        return None
    sample = list(genes[:: 1 + len(genes) // SAMPLED_IDS])
    column, shares = kind_of(sample), {}
    named = Naming(expected, column) if expected in PARTIAL_SPECIES else None
    for naming in filter(None, [named, *(Naming(species, column) for species in SPECIES)]):
        shares[naming] = naming.count_known(sample) / len(sample)
        if shares[naming] > 0.5:
            # No other species will do better, so its table need not be loaded.
            break
    best = max(shares, key=shares.__getitem__)
    # The mouse's table knows more rat symbols than the rat's does.
    if named and shares[named] >= max(LEAST_NAMED_SHARE, shares[best] / 2):
        return named
    return best if shares[best] >= LEAST_KNOWN_SHARE[column] else None


def symbols_of(genes: Ids, expected: str | None = None) -> Ids:
    """Each gene's symbol in its own species, or else its id."""
    naming = naming_of(genes, expected)
    if naming is None or naming.column == SYMBOL:
        return genes.copy()
    symbols = naming.translate(genes, naming._replace(column=SYMBOL))
    return np.where(symbols == "", genes, symbols)


def human_entrez_ids(species: str, column: str) -> dict[str, str]:
    """The human Entrez id of each `symbol`, `ensembl` or `entrez` id that has exactly one."""
    return _orthologue_table(species).as_dict(column, HUMAN_ENTREZ, with_aliases=column == SYMBOL)
