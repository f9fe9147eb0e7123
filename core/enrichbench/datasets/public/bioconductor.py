"""Bioconductor's GEO2KEGG packages, and the annotation of their two arrays."""

import sqlite3
import tarfile
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from enrichbench.base.errors import unknown
from enrichbench.datasets.public import replies
from enrichbench.datasets.public.deposits import Deposit
from enrichbench.datasets.public.rfiles import read_r
from enrichbench.datasets.public.store import Origin
from enrichbench.datasets.public.web import Content, Web

RELEASE = "3.18"


class Package(NamedTuple):
    """A package's section of Bioconductor, its version, and its source archive's checksum."""

    kind: str
    version: str
    sha256: str


PACKAGES = {
    "KEGGdzPathwaysGEO": Package(
        "experiment", "1.40.0", "8ba16875cb804f3283e2b745c1c7416d2b697d941d16ac68e289377604664617"
    ),
    "KEGGandMetacoreDzPathwaysGEO": Package(
        "experiment", "1.22.0", "7ae2c43cbd4add25c2003946c819f391a11ce8bd16a0d68a8e88915bfa2fb6e6"
    ),
    "hgu133plus2.db": Package(
        "annotation", "3.13.0", "ddde58e777a8341536a664c7d4be874a2f395f8aaa019c1f738462a8ce74cc44"
    ),
    "hgu133a.db": Package(
        "annotation", "3.13.0", "945e21ba79483ef0d022855978b3e46a3cf8f2b27eeb0e93a6c104ed6c7c4c02"
    ),
}


def study(web: Web, package: str, name: str) -> Deposit:
    """A package's dataset, with its own labels as the metadata `group` and `block`."""
    (values, labels, array), origin = _read_package(
        web, package, partial(_expression_set, name=name)
    )
    genes, annotation_origin = _read_package(web, f"{array}.db", _probe_genes)
    return Deposit(values, genes, labels, array, Origin.joined([origin, annotation_origin]))


def _read_package(web: Web, name: str, parse: Callable[[Path], Content]) -> tuple[Content, Origin]:
    """What `parse` makes of a package's source archive."""
    if name not in PACKAGES:
        raise unknown("Bioconductor package", name, PACKAGES)
    kind, version, sha256 = PACKAGES[name]
    file, release = f"{name}_{version}.tar.gz", f"{name} {version}"
    path = f"packages/{RELEASE}/data/{kind}/src/contrib/{file}"
    bioconda_name = f"bioconductor-{name.lower()}"
    urls = [
        f"https://bioconductor.org/{path}",
        f"https://mghp.osn.xsede.org/bir190004-bucket01/archive.bioconductor.org/{path}",
        f"https://depot.galaxyproject.org/software/{bioconda_name}/"
        f"{bioconda_name}_{version}_src_all.tar.gz",
    ]
    # The archive is cached before it is parsed, so that one unreadable dataset does not discard it.
    _, origin = web.get_pinned(urls, tarfile.is_tarfile, sha256, release)
    return web.get(origin.source, parse, sha256=sha256)


def _member(path: Path, *endings: str) -> bytes:
    """The first file of a tar archive whose name has one of these endings."""
    with tarfile.open(path, "r|*") as archive:
        for member in archive:
            if member.name.endswith(endings) and (stream := archive.extractfile(member)):
                return stream.read()
    raise ValueError(f"it holds no {endings[0].lstrip('/')}")


def _expression_set(path: Path, name: str) -> tuple[pd.DataFrame, pd.DataFrame, str]:
    """A dataset's values, its samples' groups and blocks, and the name of its array."""
    expression_set: Any = read_r(_member(path, f"/data/{name}.rda", f"/data/{name}.RData"))[name]
    values = expression_set.assayData["exprs"].to_pandas().rename(index=str, columns=str)
    phenotypes = expression_set.phenoData.data.rename(index=str)
    groups = phenotypes["Group"].astype(str).map({"c": "control", "d": "case"})
    blocks = phenotypes["Block"].astype(str) if "Block" in phenotypes else ""
    table = pd.DataFrame({"group": groups, "block": blocks}).dropna(subset="group")
    return values, table, str(expression_set.annotation[0]).removesuffix(".db")


def _probe_genes(path: Path) -> dict[str, str]:
    """The Entrez id of each probe that has only one, from an annotation package."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "array.sqlite"
        file.write_bytes(_member(path, ".sqlite"))
        with closing(sqlite3.connect(file)) as database:
            query = "SELECT probe_id, gene_id FROM probes WHERE gene_id IS NOT NULL"
            rows = database.execute(query).fetchall()
    return replies.unambiguous((probe for probe, _ in rows), (str(gene) for _, gene in rows))
