"""Names that stand for files, wherever a file is accepted.

The download code is imported only when something has to be fetched.
"""

from dataclasses import asdict
from pathlib import Path
from typing import Literal

from enrichbench.base.errors import unknown
from enrichbench.datasets.public import names, store
from enrichbench.io import bundle
from enrichbench.io.gene_ids.organisms import find_organism, organism_named

Kind = Literal["suite", "sets", "classes", "topology", "network", "data", "ontology", "annotations"]
BUILT_IN_SUITES = {"starter": Path(__file__).parent / "starter" / "suite.yaml"}
EXAMPLE = BUILT_IN_SUITES["starter"].with_name("GSE30550")
# The kinds of input that may be a folder of files.
FOLDER_KINDS = ("sets", "topology", "data")
# Every folder of results has this file.
LEDGER = ".enrichbench.json"


def locate(
    kind: Kind, name: str | Path, organism: str | None = None, folder: Path = Path()
) -> Path:
    """The file that `name` means: a path relative to `folder`, or something known by that name.

    A known name is fetched on first use, for human unless `organism` says otherwise.
    """
    path, text = folder / name, str(name)
    if kind == "suite":
        return _suite(text, path)
    # A folder of results is often named after its input, and must not hide it.
    if path.exists() and _could_be_input(path, kind):
        return path
    if kind == "sets" and text in bundle.SETS:
        return bundle.SETS[text]
    if kind == "data" and text == "example":
        return EXAMPLE
    if kind == "data" and names.SERIES.fullmatch(text):
        from enrichbench.datasets.public.series import obtain_series

        return obtain_series(text)
    if text in names.RESOURCES.get(kind, {}):
        from enrichbench.datasets.public.resources import obtain

        return obtain(kind, text, organism_named(organism))
    return path


def _could_be_input(path: Path, kind: Kind) -> bool:
    if not path.is_dir():
        return True
    if kind not in FOLDER_KINDS or (path / LEDGER).exists():
        return False
    # A folder that a command is still writing has only hidden entries.
    return any(not entry.name.startswith(".") for entry in path.iterdir())


def _suite(name: str, path: Path) -> Path:
    if name in BUILT_IN_SUITES:
        return BUILT_IN_SUITES[name]
    if (path / "suite.yaml").is_file():
        return path / "suite.yaml"
    # No folder without a suite file hides a name, since it may be one of results.
    if name in names.SUITES and not path.is_file():
        from enrichbench.datasets.public.suites import obtain_suite

        return obtain_suite(name)
    if not path.exists() and not path.suffix:
        raise unknown("suite", name, [*BUILT_IN_SUITES, *names.SUITES])
    return path


def cached_gene_table(organism: str | None) -> Path | None:
    """NCBI's gene_info (gzip) for the organism, if a fetch has brought it. Never downloads."""
    if organism and not find_organism(organism):
        return None
    path = names.resource_file("genes", "genes", organism_named(organism))
    return path if store.is_complete(path) else None


def provenance(path: Path) -> dict[str, str]:
    """The `source` and `release` of a file that was fetched or that the package carries.

    A fetched file has a `checksum` too. Any other file has none of these.
    """
    if path in bundle.ORIGINS:
        return dict(bundle.ORIGINS[path])
    origin = store.origin_of(path / "expression.tsv.gz" if path.is_dir() else path)
    return asdict(origin) if origin else {}
