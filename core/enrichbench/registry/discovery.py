"""Finding what the installed plugins offer."""

import logging
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from importlib.metadata import entry_points
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

from enrichbench.base.documents import validated
from enrichbench.base.errors import EnrichbenchError, listing, printable, unknown
from enrichbench.registry import hooks
from enrichbench.registry.declare import record_of
from enrichbench.registry.method_files import SUFFIXES, methods_in_file
from enrichbench.registry.packages import requirement_of
from enrichbench.registry.records import Container, Image, Method, Origin, ProtocolRecord

log = logging.getLogger(__name__)
KINDS = ("method", "preset", "evaluator", "protocol", "hint")
# What one plugin offers: by kind, then by name.
Offer = dict[str, dict[str, Any]]


class _Restriction(NamedTuple):
    document: str
    allowed: frozenset[Path]
    option: str


@dataclass(frozen=True, eq=False)
class Registry:
    """What plugins offer, by name.

    `hints` say how to install methods that are absent. `versions` has each plugin's version, and
    `broken` the error of each that could not be loaded.
    """

    methods: Mapping[str, Method]
    presets: Mapping[str, Path]
    evaluators: Mapping[str, Any]
    protocols: Mapping[str, Any]
    hints: Mapping[str, str]
    versions: Mapping[str, str]
    broken: Mapping[str, str]
    restriction: _Restriction | None = None

    @property
    def protocol_records(self) -> list[ProtocolRecord]:
        """Every protocol's record, in the order in which protocols run."""
        ordered = sorted(self.protocols.values(), key=lambda each: (each.place, each.name))
        return [ProtocolRecord.model_validate(each) for each in ordered]

    def for_document(
        self, document: object, allowed: Iterable[Path] = (), option: str = "--trust"
    ) -> "Registry":
        """The registry for labels that the user did not type, but that a `document` holds.

        A preset, manifest or scorecard may come from anyone, so its labels can run no method file
        but the `allowed` ones. The refusal tells the user to name the file with `option`.
        """
        files = frozenset(path.resolve() for path in allowed)
        return replace(self, restriction=_Restriction(str(document), files, option))

    def methods_named(self, name: str) -> list[Method]:
        """The installed method of this name, or all the methods of a Python or R file."""
        if not name.endswith(SUFFIXES):
            return [self.method(name)]
        if self.restriction and Path(name).resolve() not in self.restriction.allowed:
            raise unnamed_code(self.restriction.document, [name], self.restriction.option)
        return methods_in_file(Path(name))

    def image(self, name: str) -> Image | None:
        """The image of this name that a plugin's methods run in, if there is one."""
        for method in self.methods.values():
            code = method.implementation
            if isinstance(code, Container) and code.image and code.image.name == name:
                return code.image
        return None

    def method(self, name: str) -> Method:
        """An installed method. For an absent one, the error has any hint on how to get it."""
        if name in self.methods:
            return self.methods[name]
        error = unknown("method", name, self.methods)
        if name in self.hints:
            error = EnrichbenchError(f"{name} comes with another plugin: {self.hints[name]}.")
        if self.broken:
            error = EnrichbenchError(f"{error} These plugins did not load: {listing(self.broken)}.")
        raise error


def unnamed_code(document: object, files: Iterable[object], option: str) -> EnrichbenchError:
    """The refusal to run method files that only a document names."""
    names = [printable(file) for file in files]
    arguments = " ".join(f"{option} {shlex.quote(name)}" for name in names)
    return EnrichbenchError(
        f"{document} would run code that you did not name: {listing(names)}. Read it, with "
        f"the files beside it. If you trust it, add: {arguments}"
    )


def discover() -> Registry:
    """Load every installed plugin. One that fails is left out with a warning."""
    offers: dict[str, Offer] = {}
    versions: dict[str, str] = {}
    broken: dict[str, str] = {}
    for entry in entry_points(group=hooks.ENTRY_POINT_GROUP):
        owner = entry.dist.name if entry.dist else entry.name
        # A package's second entry point is told from its first by its own name.
        plugin = owner if owner not in {*offers, *broken} else f"{owner}:{entry.name}"
        try:
            origin = Origin(requirement=requirement_of(entry.dist)) if entry.dist else None
            offers[plugin] = _offer(entry.load(), origin)
        except (Exception, SystemExit) as error:
            broken[plugin] = f"{type(error).__name__}: {error}"
            log.warning("plugin %s did not load and is left out: %s", plugin, broken[plugin])
        else:
            versions[owner] = entry.dist.version if entry.dist else ""
    found: dict[str, Any] = {f"{kind}s": _by_name(kind, offers) for kind in KINDS}
    return Registry(**found, versions=versions, broken=broken)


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
    """All the plugins' offers of one kind. Two plugins may give one hint, but nothing else."""
    owners: dict[str, str] = {}
    for plugin in sorted(offers):
        for name in offers[plugin][kind]:
            if owners.setdefault(name, plugin) != plugin and kind != "hint":
                raise EnrichbenchError(
                    f"the plugins {owners[name]} and {plugin} both register the {kind} {name!r}; "
                    "uninstall one, or rename it"
                )
    return {name: offers[plugin][kind][name] for name, plugin in owners.items()}
