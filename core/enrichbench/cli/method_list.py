"""The list of methods, remembered for as long as the files behind it stay as they are.

Making the list imports every plugin and the numerical stack, which takes seconds.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from enrichbench.base.digests import digest
from enrichbench.base.files import cache_folder, replacing

if TYPE_CHECKING:
    from enrichbench.registry.discovery import Registry


def method_list() -> list[dict[str, Any]]:
    file = cache_folder("listings") / f"{digest(sys.executable, sys.path)}.json"
    with suppress(OSError, ValueError, LookupError):
        kept = json.loads(file.read_text())
        if kept["stamps"] == _stamps(list(kept["stamps"])):
            return kept["rows"]

    from enrichbench.registry.discovery import discover
    from enrichbench.workflows.resources.methods import describe

    registry = discover()
    rows: list[Any] = describe(registry).to_dict("records")
    # A broken plugin must be named every time.
    if not registry.broken:
        with suppress(OSError), replacing(file) as temporary:
            stamps = _stamps([str(path) for path in _sources(registry)])
            temporary.write_text(json.dumps({"stamps": stamps, "rows": rows}))
    return rows


def _sources(registry: "Registry") -> set[Path]:
    """The modules of the host and the plugins, their folders, and the registry files."""
    from importlib.metadata import entry_points

    from enrichbench.registry.hooks import ENTRY_POINT_GROUP

    plugins = entry_points(group=ENTRY_POINT_GROUP)
    projects = {"enrichbench", *(plugin.module.partition(".")[0] for plugin in plugins)}
    loaded = [module for name, module in sys.modules.items() if name.partition(".")[0] in projects]
    modules = {Path(module.__file__) for module in loaded if module.__file__}
    declared = (getattr(m.implementation, "declared_in", None) for m in registry.methods.values())
    return {*modules, *(module.parent for module in modules), *filter(None, declared)}


def _stamps(paths: list[str]) -> dict[str, list[int]]:
    # Installing or removing a package changes the folder on the import path that holds it.
    found = {name: Path(name).stat() for name in (*sys.path, *paths) if Path(name).exists()}
    return {name: [facts.st_mtime_ns, facts.st_size] for name, facts in found.items()}
