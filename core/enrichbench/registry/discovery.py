"""Finding what the installed plugins offer."""

import contextlib
import hashlib
import importlib.util
import json
import logging
import sys
import traceback
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from importlib.metadata import Distribution, entry_points
from itertools import chain
from pathlib import Path
from types import ModuleType
from typing import Any

import pluggy

from enrichbench.base.documents import validated
from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.registry import hooks
from enrichbench.registry.declare import methods_in, record_of
from enrichbench.registry.records import Method, Origin, ProtocolRecord

log = logging.getLogger(__name__)
KINDS = ("method", "preset", "evaluator", "protocol", "hint")
Offer = dict[str, dict[str, Any]]


@dataclass(frozen=True, eq=False)
class Registry:
    """What plugins offer, by name. `broken` has the error of each that could not be loaded."""

    methods: Mapping[str, Method]
    presets: Mapping[str, Path]
    evaluators: Mapping[str, Any]
    protocols: Mapping[str, Any]
    hints: Mapping[str, str]
    versions: Mapping[str, str]
    broken: Mapping[str, str]

    @property
    def protocol_records(self) -> list[ProtocolRecord]:
        """Every protocol's record, in the order in which protocols run."""
        ordered = sorted(self.protocols.values(), key=lambda each: (each.place, each.name))
        return [ProtocolRecord.model_validate(each) for each in ordered]

    def method(self, name: str) -> Method:
        if name in self.methods:
            return self.methods[name]
        error = unknown("method", name, self.methods)
        if name in self.hints:
            error = EnrichbenchError(f"{name} comes with another plugin: {self.hints[name]}.")
        if self.broken:
            error = EnrichbenchError(f"{error} These plugins did not load: {listing(self.broken)}.")
        raise error


def discover() -> Registry:
    offers: dict[str, Offer] = {}
    versions: dict[str, str] = {}
    broken: dict[str, str] = {}
    for entry in entry_points(group=hooks.ENTRY_POINT_GROUP):
        owner = entry.dist.name if entry.dist else entry.name
        plugin = owner if owner not in {*offers, *broken} else f"{owner}:{entry.name}"
        try:
            offers[plugin] = _offer(entry.load(), _origin(entry.dist))
        except (Exception, SystemExit) as error:
            broken[plugin] = f"{type(error).__name__}: {error}"
            log.warning("plugin %s did not load and is left out: %s", plugin, broken[plugin])
        else:
            versions[owner] = entry.dist.version if entry.dist else ""
    found = {f"{kind}s": _by_name(kind, offers) for kind in KINDS}
    return Registry(**found, versions=versions, broken=broken)


def _origin(package: Distribution | None) -> Origin | None:
    if package is None:
        return None
    direct = json.loads(package.read_text("direct_url.json") or "{}")
    vcs, pin = direct.get("vcs_info"), f"=={package.version}"
    if vcs and not direct["url"].startswith("file:"):
        folder = f"#subdirectory={direct['subdirectory']}" if "subdirectory" in direct else ""
        pin = f" @ {vcs['vcs']}+{direct['url']}@{vcs['commit_id']}{folder}"
    return Origin(requirement=package.name + pin)


def _named(kind: str, offered: Any) -> tuple[str, Any]:
    """The name of something that a hook returned, and the form in which the registry keeps it."""
    if kind == "method":
        return record_of(offered).name, record_of(offered)
    if kind == "hint":
        return offered
    if kind == "preset":
        return Path(offered).stem, Path(offered)
    if kind == "protocol":
        return validated(offered, ProtocolRecord, f"its protocol {offered!r}").name, offered
    if not hasattr(offered, "name"):
        raise EnrichbenchError("one of its evaluators is not marked with @evaluator()")
    return offered.name, offered


def _offer(plugin: object, origin: Origin | None) -> Offer:
    # A manager for each plugin keeps one plugin's failure away from the others.
    manager = pluggy.PluginManager("enrichbench")
    manager.add_hookspecs(hooks)
    manager.register(plugin)
    manager.check_pending()
    if not manager.get_hookcallers(plugin):
        raise EnrichbenchError("none of its functions is marked with @hookimpl")
    offer: Offer = {kind: {} for kind in KINDS}
    for kind in KINDS:
        for offered in chain.from_iterable(getattr(manager.hook, f"register_{kind}s")()):
            name, item = _named(kind, offered)
            if name in offer[kind]:
                raise EnrichbenchError(f"it registers {name} twice")
            offer[kind][name] = replace(item, origin=origin) if kind == "method" else item
    return offer


def _by_name(kind: str, offers: Mapping[str, Offer]) -> dict[str, Any]:
    owners: dict[str, str] = {}
    for plugin in sorted(offers):
        for name in offers[plugin][kind]:
            if owners.setdefault(name, plugin) != plugin and kind != "hint":
                raise EnrichbenchError(
                    f"the plugins {owners[name]} and {plugin} both register the {kind} {name!r}; "
                    "uninstall one, or rename it"
                )
    return {name: offers[plugin][kind][name] for name, plugin in owners.items()}


def methods_in_file(path: Path) -> list[Method]:
    """The methods of a Python file that belongs to no package. It may import its neighbours."""
    if not path.is_file():
        raise EnrichbenchError(f"{path}: no such file")
    file, source = path.absolute(), path.read_bytes()
    module = ModuleType(f"enrichbench_file_{path.stem.replace('.', '_')}")
    module.__file__ = str(file)
    try:
        with _importable(module, file.parent):
            exec(compile(source, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {each.lineno}" for each in frames if each.filename == str(file)]
        place = f"{path}{lines[-1] if lines else ''}"
        raise EnrichbenchError(f"{place}: {type(error).__name__}: {error}") from None
    if not (found := methods_in(module)):
        raise EnrichbenchError(f"{path}: no function is decorated with @method()")
    text = importlib.util.decode_source(source)
    origin = Origin(file=path.name, sha256=hashlib.sha256(text.encode()).hexdigest(), source=text)
    return [replace(each, origin=origin) for each in found]


@contextlib.contextmanager
def _importable(module: ModuleType, folder: Path) -> Iterator[None]:
    """Let the module and its neighbours be imported, and then forget them.

    What is not in `sys.modules` travels to workers by value, and is read afresh the next time.
    """
    before, wrote_none = set(sys.modules), sys.dont_write_bytecode
    sys.modules[module.__name__] = module
    # Last on the path, a neighbour hides no library. Bytecode can miss an edit within a second.
    sys.path.append(str(folder))
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        yield
    finally:
        new = set(sys.modules) - before
        near = {name for name in new if _lies_in(folder, name)} | {module.__name__}
        for name in new:
            if name.partition(".")[0] in near:
                del sys.modules[name]
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = wrote_none


def _lies_in(folder: Path, name: str) -> bool:
    spec = getattr(sys.modules[name], "__spec__", None)
    places = (spec.submodule_search_locations or [spec.origin]) if spec else []
    return "." not in name and any(place and Path(place).parent == folder for place in places)
