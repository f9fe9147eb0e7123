"""The gene sets, gene tables and network that the package carries. NOTICE has their credits."""

from functools import cache
from pathlib import Path

import pandas as pd

FOLDER = Path(__file__).parent / "bundled"


@cache
def entrez_ids(table: str, column: str) -> dict[str, str]:
    """The human Entrez id of each `symbol`, `ensembl` or `entrez` id that has exactly one.

    `table` is `human` or `mouse`. An alias counts only where it is no gene's current symbol.
    """
    genes = pd.read_csv(FOLDER / f"{table}-genes.tsv.gz", sep="\t", dtype=str, na_filter=False)
    human = genes["entrez" if table == "human" else "human_entrez"]

    def pairs(names: pd.Series) -> pd.DataFrame:
        found = pd.DataFrame({"name": names.str.split("|"), "gene": human}).explode("name")
        return found[found["name"] != ""]

    known = pairs(genes[column])
    if column == "symbol" and "aliases" in genes:
        aliases = pairs(genes["aliases"])
        known = pd.concat([known, aliases[~aliases["name"].isin(known["name"])]])
    single = known.drop_duplicates().drop_duplicates("name", keep=False)
    return dict(zip(single["name"], single["gene"], strict=True))
