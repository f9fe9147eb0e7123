"""Published tables of truth, each at a fixed commit."""

import re
from pathlib import Path

import pandas as pd

from enrichbench.datasets.public import replies
from enrichbench.datasets.public.rfiles import read_r
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.public.writing import write_table

BASE = "https://raw.githubusercontent.com"
_BUZZAO = "davidebuzzao/eabenchmark/67c044f541ff75593577839696b75ffac723753d"
_MALACARDS = (
    "waldronlab/GSEABenchmarkeR/4e7d8d3dd59d034f82652fb800573cb9e52b1801/inst/extdata/malacards"
)
FILES = {
    "related": f"{_BUZZAO}/DiseasePathwayNetwork-FDR%3C5e-2_top20GOaverageBMA.tsv",
    "relevance": f"{_MALACARDS}/KEGG.rds",
    "disease_codes": f"{_MALACARDS}/GseId2Disease.txt",
}
SHA256 = {
    "related": "bbaac3e72df31b7b53ec313bcd9685f47af46fdebf5bd41a577ea8d56bac47eb",
    "relevance": "2d49939d2d977dc672ea3555808651a9a8fc03198b5fb72623147622f4ca0d18",
    "disease_codes": "c2f551a80ecab1a88ab76fd427848bed650b2b2db91ca71319980e3f06a94a3d",
}


def truth(web: Web, key: str, path: Path) -> Origin:
    """Write the table of related pathways, relevance or disease codes, as `key` says."""
    parse = {"related": _related, "relevance": _relevance, "disease_codes": _codes}[key]
    commit = FILES[key].split("/")[2]
    table, origin = web.get(f"{BASE}/{FILES[key]}", parse, release=commit, sha256=SHA256[key])
    write_table(table, path)
    return origin


def _related(path: Path) -> pd.DataFrame:
    """The links of Buzzao's network of disease pathways."""
    table = replies.table(path.read_text(encoding="utf-8").splitlines())
    return table[["A", "B", "GO_BMA"]].set_axis(["a", "b", "similarity"], axis=1)


def _relevance(path: Path) -> pd.DataFrame:
    """MalaCards' relevance of each pathway to each disease, from GSEABenchmarkeR."""
    rows = [
        (str(code), str(pathway), score)
        for code, frame in read_r(path.read_bytes()).items()
        for pathway, score in zip(frame.rownames, frame.listData["REL.SCORE"], strict=True)
    ]
    return pd.DataFrame(rows, columns=["disease_code", "pathway", "relevance"])


def _codes(path: Path) -> pd.DataFrame:
    """Each dataset's disease, from lines such as `GSE1297 Alzheimer disease [ALZ]`."""
    rows = re.findall(r"(\S+)\s+(.+?)\s*\[(\w+)\]", path.read_text(encoding="utf-8"))
    return pd.DataFrame(rows, columns=["dataset", "disease", "disease_code"])
