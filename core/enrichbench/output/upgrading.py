"""The tables of an analysis of version 0.1.0, with the columns that they have since gained."""

import numpy as np
import pandas as pd

from enrichbench.output.collections import Tables
from enrichbench.output.manifest import Manifest


def upgraded(manifest: Manifest, tables: Tables) -> dict[str, pd.DataFrame]:
    if manifest.command != "analyze" or "contrasts" in tables:
        return dict(tables)
    found = {name: table.assign(contrast=manifest.title) for name, table in tables.items()}
    for name in ("results", "ranked", "methods", "members"):
        found[name]["collection"] = "sets"
    found["ranked"]["effect"] = found["methods"]["fpr_decoys"] = np.nan
    found["genes"]["symbol"], found["samples"]["label"] = (
        found["genes"]["gene"],
        found["samples"]["group"],
    )
    meanings = {"contrast": [manifest.title], "up": "up", "down": "down"}
    values = ["contrast", "collection", "gene_set", "gene", "sample", "label", "value"]
    return found | {"contrasts": pd.DataFrame(meanings), "values": pd.DataFrame(columns=values)}
