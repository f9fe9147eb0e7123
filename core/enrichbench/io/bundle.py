"""The gene sets and network that the package carries. NOTICE has their credits."""

from pathlib import Path

FOLDER = Path(__file__).parent / "bundled"
SETS = {"hallmark": FOLDER / "hallmark.gmt.gz", "celltypes": FOLDER / "celltypes.gmt.gz"}
# What a paper must cite for each collection, in the form of a fetched file's origin.
ORIGINS = {
    SETS["hallmark"]: {"source": "MSigDB, Hallmark collection", "release": "7.5.1"},
    SETS["celltypes"]: {"source": "MSigDB, Hay's bone marrow cell types", "release": "7.5.1"},
}
