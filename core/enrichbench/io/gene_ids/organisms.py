"""The organisms that `--organism` knows, and what the public services call them."""

import re
from dataclasses import dataclass

from enrichbench.base.errors import unknown


@dataclass(frozen=True)
class Organism:
    """A species.

    Attributes
    ----------
    code, common, species
        Its code at KEGG, its everyday name, and its Latin one.
    taxon
        Its number in NCBI's taxonomy.
    ncbi_folder
        The folder that has its table of genes at NCBI.
    stable_id, stable_id_name
        The pattern of the gene ids that Ensembl uses for it, and what its researchers call those.
    strain_taxon
        The number of the strain under which NCBI lists its genes, if it does so.
    synonyms
        Other names that users may type.
    """

    code: str
    common: str
    species: str
    taxon: int
    ncbi_folder: str
    stable_id: str
    stable_id_name: str = "Ensembl ids"
    strain_taxon: int | None = None
    synonyms: tuple[str, ...] = ()


HUMAN = Organism("hsa", "human", "Homo sapiens", 9606, "Mammalia", r"ENSG\d+")
MOUSE = Organism("mmu", "mouse", "Mus musculus", 10090, "Mammalia", r"ENSMUSG\d+")
RAT = Organism("rno", "rat", "Rattus norvegicus", 10116, "Mammalia", r"ENSRNOG\d+")
ZEBRAFISH = Organism(
    "dre", "zebrafish", "Danio rerio", 7955, "Non-mammalian_vertebrates", r"ENSDARG\d+"
)
FLY = Organism(
    "dme",
    "fly",
    "Drosophila melanogaster",
    7227,
    "Invertebrates",
    r"FBgn\d{7}",
    "FlyBase ids",
    synonyms=("fruit fly", "drosophila"),
)
WORM = Organism(
    "cel",
    "worm",
    "Caenorhabditis elegans",
    6239,
    "Invertebrates",
    r"WBGene\d{8}",
    "WormBase ids",
)
YEAST = Organism(
    "sce",
    "yeast",
    "Saccharomyces cerevisiae",
    4932,
    "Fungi",
    r"Y[A-P][LR]\d{3}[WC](-[A-Z])?",
    "systematic names",
    strain_taxon=559292,
)
ARABIDOPSIS = Organism(
    "ath",
    "Arabidopsis",
    "Arabidopsis thaliana",
    3702,
    "Plants",
    r"A[Tt][1-5CM][Gg]\d{5}",
    "AGI codes",
)
ORGANISMS = (HUMAN, MOUSE, RAT, ZEBRAFISH, FLY, WORM, YEAST, ARABIDOPSIS)


def _letters(name: object) -> str:
    """A name without what varies in typing it, as in `C. elegans` and `celegans`."""
    return re.sub(r"[\W_]", "", str(name).lower())


def _names(organism: Organism) -> set[str]:
    genus, epithet = organism.species.split()
    taxa = filter(None, (organism.taxon, organism.strain_taxon))
    written = (organism.code, organism.common, organism.species, genus[0] + epithet, *taxa)
    return set(map(_letters, (*written, *organism.synonyms)))


def find_organism(name: str | None) -> Organism | None:
    """The organism of this name, code or taxon, if it is one of ours."""
    return next((each for each in ORGANISMS if name and _letters(name) in _names(each)), None)


def organism_named(name: str | None) -> Organism:
    """Like `find_organism`, where the organism must be one of ours. By default it is human."""
    organism = find_organism(name) if name else HUMAN
    if organism is None:
        raise unknown("organism", str(name), [each.common for each in ORGANISMS])
    return organism
