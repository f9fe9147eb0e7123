"""`manifest.json`: what was run, on what, and with which software."""

import platform
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import requires, version
from pathlib import Path
from typing import Any

import pydantic

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError
from enrichbench.output.folder import require_intact
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.ledger import MANIFEST, read_json_text
from enrichbench.output.tables import damaged
from enrichbench.output.transaction import recover
from enrichbench.registry.records import Origin, ProtocolRecord, Returns

# A folder says 2 only if a reader of version 1 would score it wrongly.
FORMAT_VERSION = 2


class Input(pydantic.BaseModel):
    """A file that was read. `origin` has the source, release and checksum of a fetched one."""

    path: str
    sha256: str
    origin: dict[str, str] = {}


class ContestantRecord(pydantic.BaseModel):
    """A method as it ran, under its `label`.

    `code` is a digest of its code, its settings, and the sets, network and topology that it used.
    It is `published` if its results come from a scorecard.
    """

    label: str
    method: str
    family: str = "other"
    null: str = ""
    control: bool = False
    reconstruction: bool = False
    returns: Returns = "p-value"
    signed: bool = False
    summary: str = ""
    citation: str = ""
    doi: str = ""
    settings: dict[str, Any] = {}
    network: str | None = None
    code: str | None = None
    image: str | None = None
    versions: dict[str, str] = {}
    needs: list[str] = []
    origin: Origin | None = None
    published: bool = False
    declared_ours: bool | None = pydantic.Field(
        default=None, validation_alias=pydantic.AliasChoices("declared_ours", "ours")
    )

    @property
    def is_rival(self) -> bool:
        """False for controls and rewired copies, which are baselines."""
        return not (self.control or self.settings.get("rewired"))

    @property
    def ours(self) -> bool:
        """Whether enrichbench's authors designed it, and so had these suites to tune it on."""
        if self.declared_ours is not None:
            return self.declared_ours
        # Version 0.2.0 stored no declaration, and its scorecards are sealed without one.
        return self.citation.startswith("enrichbench") and not self.control


def _packages() -> dict[str, str]:
    """The versions of Python, enrichbench and the packages that it requires."""
    needed = [line for line in requires("enrichbench") or [] if "extra ==" not in line]
    names = ["enrichbench", *(re.split(r"[^\w.-]", line)[0] for line in needed)]
    return {"python": platform.python_version(), **{name: version(name) for name in names}}


class Manifest(pydantic.BaseModel):
    """What a command ran, with its resolved `options` and the `notices` that the user was given.

    `published` are rivals that did not run, but whose scorecards stand beside the `contestants`.
    """

    format_version: int = 1
    command: str
    title: str
    created: datetime = pydantic.Field(default_factory=lambda: datetime.now(UTC))
    options: dict[str, Any] = {}
    inputs: dict[str, Input] = {}
    contestants: list[ContestantRecord] = []
    published: list[ContestantRecord] = []
    protocols: list[ProtocolRecord] = []
    notices: list[str] = []
    plugins: dict[str, str] = {}
    packages: dict[str, str] = pydantic.Field(default_factory=_packages)

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")


def describe_inputs(files: Mapping[str, Path]) -> dict[str, Input]:
    """The records of the files that a command read, by their role in it."""
    from enrichbench.datasets.named import provenance

    return {
        role: Input(path=str(f.absolute()), sha256=checksum(f), origin=provenance(f))
        for role, f in files.items()
    }


def read_manifest(folder: Path, whole: bool = True) -> Manifest:
    """A folder's manifest. If `whole`, its p-values and context must be intact too."""
    recover(folder)
    path = folder / MANIFEST
    if not path.is_file():
        raise EnrichbenchError(f"{path}: no such file, so {folder} is not a folder of results")
    try:
        manifest = Manifest.model_validate_json(read_json_text(path))
    except pydantic.ValidationError:
        raise damaged(path) from None
    if manifest.format_version > FORMAT_VERSION:
        raise EnrichbenchError(f"{path}: written by a later version; upgrade enrichbench")
    layout = LAYOUTS.get(manifest.command)
    if layout is None or layout.scored != ("scoring" in manifest.options):
        raise damaged(path)
    if whole:
        require_intact(folder)
    return _with_implied_options(manifest) if layout.scored else manifest


def _with_implied_options(manifest: Manifest) -> Manifest:
    """Fill in what a manifest from before these options existed was run under."""
    options = manifest.options
    if isinstance(conventions := options.get("conventions"), dict):
        conventions.setdefault("filter_counts", False)
    if isinstance(scoring := options["scoring"], dict):
        scoring.setdefault("weigh", "datasets" if scoring.get("null_on_true_sets") else "diseases")
    return manifest
