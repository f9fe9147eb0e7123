"""Telling symbols, Entrez ids and Ensembl ids apart by their looks.

Ensembl takes over the ids of FlyBase, WormBase and their like, so those count as Ensembl ids.
"""

import re
from collections import Counter
from collections.abc import Iterable

from enrichbench.io.gene_ids.organisms import ORGANISMS, Organism
from enrichbench.io.gene_ids.table import ENSEMBL, ENTREZ, SYMBOL, GeneIds

_KIND_NAMES = {ENSEMBL: "Ensembl ids", ENTREZ: "Entrez ids", SYMBOL: "symbols"}
_OWN_IDS = (each.stable_id for each in ORGANISMS if not each.stable_id.startswith("ENS"))
_ENSEMBL_ID = re.compile("|".join([r"ENS[A-Z]*[GTP]\d{6,}", *_OWN_IDS]))
_SAMPLED_IDS = 100


def kind_of_id(gene: str) -> str:
    """The column of a gene table that would have this id. Any unknown kind counts as a symbol."""
    if gene.isdigit():
        return ENTREZ
    return ENSEMBL if _ENSEMBL_ID.match(gene) else SYMBOL


def kind_of(genes: Iterable[str]) -> str:
    """The commonest kind among the ids."""
    counts = Counter(map(kind_of_id, genes))
    return max(sorted(counts), key=counts.__getitem__, default=SYMBOL)


def kind_name(kind: str, organism: Organism | None) -> str:
    """What a message calls this kind of id."""
    return organism.stable_id_name if organism and kind == ENSEMBL else _KIND_NAMES[kind]


def organism_by_looks(genes: GeneIds) -> Organism | None:
    """The organism whose own ids most of these are. Symbols and Entrez ids show none."""
    sample = genes[:: 1 + len(genes) // _SAMPLED_IDS]
    for organism in ORGANISMS:
        pattern = re.compile(organism.stable_id)
        if 2 * sum(bool(pattern.match(gene)) for gene in sample) > len(sample):
            return organism
    return None
