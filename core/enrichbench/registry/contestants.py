"""Contestants: methods with their settings and network, as in `neat[string,tail=upper]`."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import pydantic

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.base.labels import (
    format_label,
    join_members,
    parse_label,
    split_commas,
    split_members,
    swept,
)
from enrichbench.model.input_kinds import InputKind
from enrichbench.registry.declare import record_of
from enrichbench.registry.discovery import Registry, methods_in_file
from enrichbench.registry.records import (
    NEED_SETTINGS,
    NETWORK_FAMILY,
    USUAL_LABELLINGS,
    Container,
    Image,
    Method,
    Setting,
)

Choice: TypeAlias = str | Path | Method | Callable[..., Any]
CALIBRATE = Setting(0, Annotated[int, pydantic.Field(ge=0, le=100_000)])
# What the host does to any method, unless that has a setting of the same name.
HOST_SETTINGS = {
    "calibrate": CALIBRATE,
    "rewired": Setting(False, bool),
    "input": Setting("matrix", InputKind),
}


@dataclass(frozen=True, eq=False)
class MethodConfig:
    """A method with all its `settings` resolved. `label` shows those that were asked for.

    If `calibrate` is not 0, each p-value is judged among that many permuted labellings. If
    `rewired`, the method gets its network and topology with their links shuffled. `members` are
    the contestants whose p-values it combines.
    """

    label: str
    method: Method
    settings: Mapping[str, Any]
    network: str | None = None
    calibrate: int = 0
    rewired: bool = False
    members: tuple["MethodConfig", ...] = ()
    input: InputKind = "matrix"

    @property
    def everyone(self) -> list["MethodConfig"]:
        """Itself and its members."""
        return [self, *self.members]

    @property
    def saturates(self) -> bool:
        """Whether it samples genes from a ranking, so that its statistic too has a ceiling."""
        kind = self.method.family, self.method.null, self.method.returns
        return kind == ("per-gene", "competitive", "p-value") and "permutations" in self.settings

    def with_defaults(self, defaults: Mapping[str, Any]) -> "MethodConfig":
        """The same contestant under other values of the settings that its label leaves open."""
        asked = parse_label(self.label)[1].keys()
        given = {**self.settings, **{k: v for k, v in defaults.items() if k not in asked}}
        return dataclasses.replace(self, settings=_settings(self.method, {}, given))


def resolve(
    choices: str | Iterable[Choice],
    registry: Registry,
    networks: Sequence[str] = (),
    defaults: Mapping[str, Any] | None = None,
) -> list[MethodConfig]:
    """The contestants asked for. `defaults` apply to every method that has such a setting."""
    shared = {key: value for key, value in (defaults or {}).items() if value is not None}
    for key, setting in NEED_SETTINGS.items():
        if key in shared:
            try:
                setting.parse(shared[key])
            except ValueError as error:
                raise EnrichbenchError(f"{key}: {error}") from None
    contestants: dict[str, MethodConfig] = {}
    for choice in split_commas(choices) if isinstance(choices, str) else choices:
        methods, options = _parse(choice, registry)
        for method, own in product(methods, swept(options)):
            members = _members(method, own, registry, networks, shared)
            own = own | {"of": join_members([x.label for x in members])} if members else own
            for each in _configure(method, own, networks, shared):
                each = dataclasses.replace(each, members=members)
                if contestants.setdefault(each.label, each).method.implementation != (
                    each.method.implementation
                ):
                    raise EnrichbenchError(f"two different methods are called {each.label!r}")
    if not contestants:
        raise EnrichbenchError("no method was chosen; `enrichbench methods` lists them")
    return list(contestants.values())


def _parse(choice: Choice, registry: Registry) -> tuple[list[Method], dict[str, str]]:
    if not isinstance(choice, str | Path):
        return [record_of(choice)], {}
    name, options = parse_label(str(choice), strict=True)
    return methods_in_file(Path(name)) if name.endswith(".py") else [registry.method(name)], options


def _members(
    method: Method,
    options: Mapping[str, str],
    registry: Registry,
    networks: Sequence[str],
    shared: Mapping[str, Any],
) -> tuple[MethodConfig, ...]:
    if "members" not in method.needs:
        return ()
    labels = split_members(options.get("of", ""))
    if len(members := resolve(labels, registry, networks, shared) if labels else []) < 2:
        raise EnrichbenchError(
            f"{method.name}: name two or more methods to combine, as in "
            f"{method.name}[of=A+B(setting=value)]"
        )
    return tuple(members)


def _configure(
    method: Method, options: Mapping[str, str], networks: Sequence[str], shared: Mapping[str, Any]
) -> list[MethodConfig]:
    asked = dict(options)
    network = asked.pop("network", None) if "network" in method.needs else None
    if network is not None and network not in networks:
        raise EnrichbenchError(f"{method.name}: {unknown('network', network, networks)}")
    shown = dict(sorted(asked.items()))
    if isinstance(method.implementation, Container) and (image := asked.pop("image", None)):
        own = dataclasses.replace(method.implementation, image=Image(image, reference=image))
        method = dataclasses.replace(method, implementation=own)
    hosted: dict[str, Any] = {"calibrate": USUAL_LABELLINGS} if method.calibrated else {}
    for key in sorted(HOST_SETTINGS.keys() & asked.keys() - method.settings.keys()):
        try:
            hosted[key] = HOST_SETTINGS[key].parse(text := asked.pop(key))
        except ValueError as error:
            raise EnrichbenchError(f"{method.name}: {key}={text}: {error}") from None
    if method.returns == "score" and hosted["calibrate"] < 2:
        raise EnrichbenchError(f"{method.name}: a score needs calibrate=2 or more for its p-values")
    if hosted.get("rewired") and not {"network", "topology"} & set(method.needs):
        raise EnrichbenchError(f"{method.name}: it uses no network or topology to be rewired")
    settings = _settings(method, asked, shared)

    def contestant(used: str | None, named: bool) -> MethodConfig:
        label = format_label(method.name, {"network": used, **shown} if used and named else shown)
        return MethodConfig(label, method, settings, used, **hosted)

    if "network" not in method.needs or not networks:
        return [contestant(None, False)]
    if network is None and method.family != NETWORK_FAMILY:
        return [contestant(networks[0], False)]
    return [contestant(each, True) for each in ([network] if network else networks)]


def _settings(
    method: Method, asked: Mapping[str, str], shared: Mapping[str, Any]
) -> dict[str, Any]:
    for key in asked.keys() - method.settings.keys():
        raise EnrichbenchError(f"{method.name}: {unknown('setting', key, method.settings)}")
    given = {**shared, **{key: text.replace(r"\|", "|") for key, text in asked.items()}}
    settings = {}
    for key, setting in method.settings.items():
        try:
            changed = key in given and given[key] is not setting.default
            settings[key] = setting.parse(given[key]) if changed else setting.default
        except ValueError as error:
            raise EnrichbenchError(f"{method.name}: {key}={given[key]}: {error}") from None
    return settings
