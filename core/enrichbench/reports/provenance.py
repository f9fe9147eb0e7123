"""What was run, on what, and with which software."""

from collections.abc import Iterator, Mapping
from pathlib import PureWindowsPath

import pandas as pd

from enrichbench.output.manifest import Input
from enrichbench.reports.parts import Bullets, Facts, Fold, Part, Report, Section
from enrichbench.reports.tables import Column, table_of
from enrichbench.reports.words import joined, setting

SECTION = Section("What was run")


@SECTION.add
def provenance(report: Report) -> Iterator[Part]:
    manifest = report.manifest
    # The page of an analysis has them beside its account of the data.
    if manifest.notices and manifest.command != "analyze":
        yield Bullets(manifest.notices, "notices")
    # This relative path says where the suite lies on the user's machine, as an absolute one would.
    options = {name: x for name, x in manifest.options.items() if name != "suite_from_here"}
    yield Fold("Options", [_facts({"command": manifest.command, **options})])
    if manifest.inputs:
        files = pd.DataFrame(
            {
                "role": role,
                "path": PureWindowsPath(file.path).name,
                "release": _release(file),
                "sha256": file.sha256,
            }
            for role, file in manifest.inputs.items()
        )
        headings = {"role": "Input", "path": "File", "release": "Release", "sha256": "SHA-256"}
        columns = [Column(name, text) for name, text in headings.items() if any(files[name])]
        yield Fold("Input files", [table_of(files, columns)])
    plugins = joined((f"{name} {version}" for name, version in manifest.plugins.items()), 99)
    yield Fold("Software", [_facts({**manifest.packages, "plugins": plugins})])


def _release(file: Input) -> str:
    """That of a public file, which a paper has to cite. One made from many lists each of theirs."""
    return "; ".join(dict.fromkeys(file.origin.get("release", "").split("; ")))


def _facts(values: Mapping[str, object]) -> Facts:
    return Facts({name: setting(value) for name, value in values.items() if value is not None})
