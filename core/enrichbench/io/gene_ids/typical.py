"""A stand-in for a list's background: the genes that a typical study would have measured.

Each gene counts by the share of studies in which it is expressed. Methods, Fisher's test and the
expected overlap all take a background as plain genes, so the share is applied as a chance: of the
genes that are expressed in a third of the studies, a fixed third is in the background.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.gene_ids.ids import tie_order
from enrichbench.io.gene_ids.organisms import find_organism
from enrichbench.io.gene_ids.species import HUMAN, SPECIES, Naming, carried_table, naming_of
from enrichbench.io.gene_ids.spelling import respell
from enrichbench.io.gene_ids.table import ENTREZ
from enrichbench.io.import_log import ImportLog
from enrichbench.model import as_ids

TYPICAL = "typical"
FREQUENCIES = Path(__file__).with_name("expressed.tsv.gz")
"""Made by scripts/fit_expressed.py."""


def typical_background(listed: Sequence[str], organism: str | None, source: str) -> list[str]:
    """The typical genes under the list's kind of id, with all the `listed` ones."""
    named = find_organism(organism)
    if organism and not (named and named.common in SPECIES):
        raise EnrichbenchError(
            f"--background {TYPICAL} is for human and mouse; for {organism}, give a file of the "
            "genes that were measured"
        )
    naming = naming_of(listed)
    if naming is None:
        raise EnrichbenchError(
            f"{source}: --background {TYPICAL} needs human or mouse symbols, Entrez ids or Ensembl "
            f"ids, and it has ids such as {listing(listed[:3])}"
        )
    shares = _shares(naming.species)
    # Each gene's lot is fixed by its id, so the background is the same in every analysis.
    lots = (np.argsort(tie_order(shares.index)) + 0.5) / len(shares)
    drawn = as_ids(shares.index[lots < shares.to_numpy()])
    genes = Naming(naming.species, ENTREZ).translate(drawn, naming, present=listed)
    # A listed gene such as CD79A_ENSG00000105369 must not be in the background twice.
    genes = respell(genes, set(listed), ("", ""), ImportLog(), are_members=True).ids
    return list(dict.fromkeys([*filter(None, genes), *listed]))


def _shares(species: str) -> pd.Series:
    """The share of studies in which each gene is expressed, by its Entrez id."""
    table = pd.read_csv(FREQUENCIES, sep="\t", dtype={"entrez": str})
    human = table.set_index("entrez")["percent"] / 100
    if species == HUMAN:
        return human
    genes = carried_table(species).columns[ENTREZ].distinct()
    orthologues = Naming(species, ENTREZ).to_human(genes)
    shares = human.reindex(orthologues, fill_value=0).set_axis(genes)
    # A gene without an orthologue counts as the average human gene that has none.
    return shares.where(orthologues != "", human[~human.index.isin(orthologues)].mean())
