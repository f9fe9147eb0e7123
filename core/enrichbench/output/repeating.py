"""A run's choices, read back from its manifest."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from enrichbench.base.documents import validated
from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.datasets.descriptions import Split
from enrichbench.datasets.named import BUILT_IN_SUITES
from enrichbench.output.ledger import MANIFEST
from enrichbench.output.manifest import Input, Manifest, read_manifest
from enrichbench.output.sources import ROLE
from enrichbench.output.tables import damaged
from enrichbench.registry.presets import Preset


class Choices(NamedTuple):
    """What decides a run's cases and methods. `earlier` is the run that is being repeated."""

    suite: str
    preset_name: str | None
    preset: Preset
    seed: int
    min_size: int | None
    datasets: list[str] | None = None
    earlier: Manifest | None = None
    split: Split | None = None


def is_manifest(suite: str | Path) -> bool:
    return Path(suite).name == MANIFEST


def choices_of(path: Path, moved_to: str | Path | None = None) -> Choices:
    """The choices in the manifest at `path`. `moved_to` is where the user says the suite is now."""
    manifest = read_manifest(path.parent, whole=False)
    if manifest.command != "run":
        raise EnrichbenchError(f"{path}: this is the manifest of {manifest.command}, not of run")
    try:
        options = manifest.options
        recorded = {key: options[key] for key in ("protocols", "settings", "scoring")}
        methods = [each.label for each in manifest.contestants]
        # Version 0.2.0 did not blind its cases.
        conventions = {"blind": False} | options["conventions"]
        preset = validated(
            conventions | recorded | {"methods": methods},
            Preset,
            str(path),
        )
        suite = str(Path(moved_to).absolute()) if moved_to else _suite(options, path)
        return Choices(
            suite=suite,
            preset_name=options["preset"],
            preset=preset,
            seed=options["seed"],
            min_size=options["min_size"],
            datasets=options.get("datasets"),
            earlier=manifest,
            split=options.get("split"),
        )
    except (KeyError, TypeError):
        raise damaged(path) from None


def _suite(options: Mapping[str, Any], manifest: Path) -> str:
    """A suite's name, or its file: at its old path, at that from the folder, or in this folder."""
    if not (was := Path(options["suite"])).is_absolute():
        return str(options["suite"])
    places = was, manifest.parent / options.get("suite_from_here", was), Path(was.name)
    if found := next(filter(Path.is_file, places), None):
        return str(found.resolve())
    raise EnrichbenchError(f"{manifest}: its suite is no longer at {was}; give --moved-to FILE")


def require_same_inputs(earlier: Manifest, inputs: Mapping[str, Input]) -> None:
    """Inputs are compared by content, so they may have moved. Method files are checked apart."""
    before = {role: file.sha256 for role, file in earlier.inputs.items()}
    now = {role: file.sha256 for role, file in inputs.items()}
    roles = {role for role in before.keys() | now.keys() if not role.startswith(ROLE)}
    if earlier.options["suite"] in BUILT_IN_SUITES:
        # Its YAML file says where the others lie in the package, which a release may change.
        roles.discard("suite")
    if changed := sorted(role for role in roles if before.get(role) != now.get(role)):
        raise EnrichbenchError(
            f"the run cannot be repeated, as these inputs are not those of its manifest: "
            f"{listing(changed)}"
        )


def changed_code(earlier: Manifest, manifest: Manifest) -> list[str]:
    """A notice if any method is not exactly what it was."""
    before = {each.label: each.code for each in earlier.contestants}
    changed = [c.label for c in manifest.contestants if before.get(c.label, c.code) != c.code]
    notice = f"Code, libraries or images differ from the earlier run's: {listing(changed)}."
    return [notice] if changed else []
