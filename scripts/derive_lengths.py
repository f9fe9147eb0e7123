"""Derive modset's gene lengths from Debian's r-bioc-genelendatabase. It needs Debian 12.

    python scripts/derive_lengths.py

A gene's length is the median of its transcripts in UCSC's knownGene on hg19.
"""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import rdata

from enrichbench_methods.per_gene.modset.reference import LENGTHS

PACKAGE = "r-bioc-genelendatabase=1.34.0-1"
TABLE = "hg19.knownGene.LENGTH"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["apt-get", "download", PACKAGE], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", next(Path(folder).glob("*.deb")), folder], check=True)
        path = next(Path(folder).rglob(f"{TABLE}.RData"))
        transcripts = rdata.read_rda(path, default_encoding="ascii")[TABLE].dropna(subset="Gene")
    lengths = transcripts.groupby(transcripts["Gene"].astype(int))["Length"].median()
    genes, rounded = lengths.index.to_numpy(np.int32), lengths.round().to_numpy(np.int32)
    np.savez_compressed(LENGTHS, genes=genes, lengths=rounded)
