"""The gene sets and network that the package carries. NOTICE has their credits."""

from pathlib import Path

from enrichbench.io.gene_ids import species

FOLDER = Path(__file__).parent / "bundled"
SETS = {"hallmark": FOLDER / "hallmark.gmt.gz", "celltypes": FOLDER / "celltypes.gmt.gz"}
# What a paper must cite for each collection, in the form of a fetched file's origin.
ORIGINS = {
    SETS["hallmark"]: {"source": "MSigDB, Hallmark collection", "release": "7.5.1"},
    SETS["celltypes"]: {"source": "MSigDB, Hay's bone marrow cell types", "release": "7.5.1"},
}

# These names have moved to `gene_ids.species`.
GENE_TABLES = list(species.TABLE_FILES.values())
Naming, naming_of, symbols_of = species.Naming, species.naming_of, species.symbols_of
entrez_ids = species.human_entrez_ids


def own_ids(naming: species.Naming) -> dict[str, str]:
    return species.carried_table(naming.species).as_dict(species.HUMAN_ENTREZ, naming.column)
