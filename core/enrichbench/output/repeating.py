"""A run's choices, read back from its manifest."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from enrichbench.base.documents import validated
from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.output.manifest import FILE_NAME, Input, Manifest, read_manifest
from enrichbench.output.tables import damaged
from enrichbench.registry.presets import Preset


class Choices(NamedTuple):
    """What decides a run's cases and contestants. `earlier` is the run that is being repeated."""

    suite: str
    preset_name: str | None
    preset: Preset
    seed: int
    min_size: int | None
    datasets: list[str] | None = None
    earlier: Manifest | None = None


def is_manifest(suite: str | Path) -> bool:
    return Path(suite).name == FILE_NAME


def choices_of(path: Path) -> Choices:
    manifest = read_manifest(path.parent, whole=False)
    if manifest.command != "run":
        raise EnrichbenchError(f"{path}: this is the manifest of {manifest.command}, not of run")
    try:
        options = manifest.options
        recorded = {key: options[key] for key in ("protocols", "settings", "scoring")}
        methods = [each.label for each in manifest.contestants]
        preset = validated(
            options["conventions"] | recorded | {"methods": methods}, Preset, str(path)
        )
        named = options["suite"], options["preset"]
        return Choices(
            *named, preset, options["seed"], options["min_size"], options.get("datasets"), manifest
        )
    except (KeyError, TypeError):
        raise damaged(path) from None


def require_same_inputs(earlier: Manifest, inputs: Mapping[str, Input]) -> None:
    before, now = ({k: v.sha256 for k, v in each.items()} for each in (earlier.inputs, inputs))
    if changed := sorted(k for k in before.keys() | now.keys() if before.get(k) != now.get(k)):
        raise EnrichbenchError(
            f"the run cannot be repeated, as these inputs are not those of its manifest: "
            f"{listing(changed)}"
        )


def changed_code(earlier: Manifest, manifest: Manifest) -> list[str]:
    """A notice if any contestant is not exactly what it was."""
    before = {each.label: each.code for each in earlier.contestants}
    changed = [c.label for c in manifest.contestants if before.get(c.label, c.code) != c.code]
    notice = f"Code, libraries or images differ from the earlier run's: {listing(changed)}."
    return [notice] if changed else []
