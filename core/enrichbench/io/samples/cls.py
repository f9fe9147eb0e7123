"""GSEA's CLS files, which label a matrix's columns in order and name no sample."""

from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.tables import read_text


def read_cls(path: Path, samples: list[str]) -> pd.DataFrame:
    """The table of `sample` and `group` that the file makes of the matrix's `samples`."""
    source = str(path)
    rows = [line.replace('"', "") for line in read_text(path).split("\n") if line.strip()]
    if rows and rows[0].lower().startswith("#numeric"):
        raise EnrichbenchError(f"{source}: it has a continuous phenotype; two groups are needed")
    if len(rows) < 3 or not rows[1].startswith("#"):
        raise EnrichbenchError(f"{source}: CLS has a line of sizes, one of `# names`, then labels")
    names, labels = rows[1][1:].split(), " ".join(rows[2:]).split()
    if len(labels) != len(samples):
        raise EnrichbenchError(
            f"{source}: it has {len(labels)} labels, but the matrix has {len(samples)} samples"
        )
    if not set(labels) <= set(names):
        codes = list(dict.fromkeys(labels))
        if len(codes) != len(names):
            raise EnrichbenchError(
                f"{source}: the labels {listing(codes)} do not fit the names {listing(names)}"
            )
        # GSEA gives the first name to the first label met; other programs give it to 0.
        if all(code.isdecimal() for code in codes) and codes != sorted(codes, key=int):
            raise EnrichbenchError(
                f"{source}: {names[0]} could mean the first label, {codes[0]}, or the lowest; "
                "write the groups' names in place of the numbers"
            )
        labels = [names[codes.index(label)] for label in labels]
    return pd.DataFrame({"sample": samples, "group": labels}, dtype=object)
