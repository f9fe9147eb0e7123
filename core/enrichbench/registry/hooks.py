"""What a plugin can offer. Each hook returns a list."""

from pathlib import Path
from typing import Any

import pluggy

from enrichbench.registry.records import Method

ENTRY_POINT_GROUP = "enrichbench.v1"
hookspec = pluggy.HookspecMarker("enrichbench")
hookimpl = pluggy.HookimplMarker("enrichbench")


@hookspec
def register_methods() -> list[Method]:
    """Methods, from `methods_in(package)` or `container_methods(registry_file)`."""
    return []


@hookspec
def register_presets() -> list[Path]:
    """YAML files of presets, each named after its file."""
    return []


@hookspec
def register_evaluators() -> list[Any]:
    """Functions marked with `enrichbench.evaluators.evaluator`."""
    return []


@hookspec
def register_protocols() -> list[type]:
    """Subclasses of `enrichbench.protocols.Protocol`."""
    return []


@hookspec
def register_hints() -> list[tuple[str, str]]:
    """Methods that other plugins offer: each one's name, and how to install it."""
    return []
