"""From labels such as `neat[string,tail=upper]` to methods with their settings and network."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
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
from enrichbench.registry.discovery import Registry
from enrichbench.registry.r_files import R_IMAGE
from enrichbench.registry.records import (
    GRAPHS,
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
# What the host can do to any method, unless that has a setting of the same name.
HOST_SETTINGS = {
    "calibrate": CALIBRATE,
    "rewired": Setting(False, bool),
    "input": Setting("matrix", InputKind),
}
# A short sweep over several settings can stand for billions of combinations.
MAX_CONFIGS = 1000


@dataclass(frozen=True, eq=False)
class MethodConfig:
    """A method with a value for each of its settings: one row of a leaderboard.

    Attributes
    ----------
    label
        The method's name with the options that were asked for.
    settings
        All the method's settings, with defaults for those that the label leaves open.
    network
        The name of the network that it gets, if it needs one.
    calibrate
        If not 0, each p-value is judged among those of this many permuted labellings.
    rewired
        Whether it gets its network and topology with their links shuffled.
    members
        For an ensemble, the methods whose p-values it combines.
    input
        With `table` or `list`, the method gets only that much of each case.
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
        """The same method under other values of the settings that its label leaves open."""
        _, asked = parse_label(self.label)
        changed = {name: value for name, value in defaults.items() if name not in asked}
        settings = _settings(self.method, {}, {**self.settings, **changed})
        return dataclasses.replace(self, settings=settings)


def resolve(
    choices: str | Iterable[Choice],
    registry: Registry,
    networks: Sequence[str] = (),
    defaults: Mapping[str, Any] | None = None,
) -> list[MethodConfig]:
    """What the choices stand for, after expanding files, sweeps and networks.

    `networks` are the names of those at hand. `defaults` apply to each method with such a setting.
    """
    shared = {name: value for name, value in (defaults or {}).items() if value is not None}
    for name, setting in NEED_SETTINGS.items():
        if name in shared:
            try:
                setting.parse(shared[name])
            except ValueError as error:
                raise EnrichbenchError(f"{name}: {error}") from None
    listed = split_commas(choices) if isinstance(choices, str) else choices
    configs = _Resolver(registry, networks, shared).resolve(listed)
    if not configs:
        raise EnrichbenchError("no method was chosen; `enrichbench methods` lists them")
    return configs


@dataclass
class _Resolver:
    """The state of one call of `resolve`. Members of ensembles are `counted` too."""

    registry: Registry
    networks: Sequence[str]
    defaults: Mapping[str, Any]
    counted: int = 0

    def resolve(self, choices: Iterable[Choice]) -> list[MethodConfig]:
        by_label: dict[str, MethodConfig] = {}
        for choice in choices:
            for config in self._expand(choice):
                first = by_label.setdefault(config.label, config)
                if first.method.implementation != config.method.implementation:
                    raise EnrichbenchError(f"two different methods are called {config.label!r}")
        return list(by_label.values())

    def _expand(self, choice: Choice) -> Iterator[MethodConfig]:
        if isinstance(choice, str | Path):
            name, options = parse_label(str(choice), strict=True)
            methods = self.registry.methods_named(name)
        else:
            methods, options = [record_of(choice)], {}
        for method in methods:
            for combination in swept(options):
                for config in self._configure(method, combination):
                    self.counted += 1
                    if self.counted > MAX_CONFIGS:
                        raise EnrichbenchError(
                            f"{method.name}: that makes over {MAX_CONFIGS:,} methods and "
                            "combinations of settings; sweep over fewer values"
                        )
                    yield config

    def _configure(self, method: Method, options: Mapping[str, str]) -> Iterator[MethodConfig]:
        """The method under one value of each option, on each network that it is to run on."""
        asked = dict(options)
        members = self._members(method, asked.get("of", ""))
        if members:
            asked["of"] = join_members([member.label for member in members])
        network = asked.pop("network", None) if "network" in method.needs else None
        networks = self._networks(method, network)
        shown = dict(sorted(asked.items()))
        if isinstance(method.implementation, Container):
            own = self._with_image(method.implementation, asked.pop("image", None))
            method = dataclasses.replace(method, implementation=own)
        hosted = _host_settings(method, asked)
        settings = _settings(method, {k: asked[k] for k in asked if k not in hosted}, self.defaults)
        for used in networks:
            is_named = network is not None or method.family == NETWORK_FAMILY
            in_label = {"network": used, **shown} if used and is_named else shown
            label = format_label(method.name, in_label)
            yield MethodConfig(label, method, settings, used, members=members, **hosted)

    def _with_image(self, container: Container, asked: str | None) -> Container:
        """The container in the image that was asked for. An R file's is by default a plugin's."""
        if asked:
            return dataclasses.replace(container, image=Image(asked, reference=asked))
        if container.image == R_IMAGE:
            return dataclasses.replace(container, image=self.registry.image(R_IMAGE.name))
        return container

    def _members(self, method: Method, text: str) -> tuple[MethodConfig, ...]:
        if "members" not in method.needs:
            return ()
        members = self.resolve(split_members(text))
        if len(members) < 2:
            raise EnrichbenchError(
                f"{method.name}: name two or more methods to combine, as in "
                f"{method.name}[of=A+B(setting=value)]"
            )
        return tuple(members)

    def _networks(self, method: Method, asked: str | None) -> Sequence[str | None]:
        """A network method runs on every network, and another that needs one on the first."""
        if asked is not None:
            if asked not in self.networks:
                raise EnrichbenchError(f"{method.name}: {unknown('network', asked, self.networks)}")
            return [asked]
        if "network" not in method.needs or not self.networks:
            return [None]
        return self.networks if method.family == NETWORK_FAMILY else self.networks[:1]


def _host_settings(method: Method, asked: Mapping[str, str]) -> dict[str, Any]:
    """The values of the `HOST_SETTINGS` that were asked for, or that the method cannot lack."""
    hosted: dict[str, Any] = {}
    for name, setting in HOST_SETTINGS.items():
        if name in asked and name not in method.settings:
            try:
                hosted[name] = setting.parse(asked[name])
            except ValueError as error:
                raise EnrichbenchError(f"{method.name}: {name}={asked[name]}: {error}") from None
    if method.calibrated:
        hosted.setdefault("calibrate", USUAL_LABELLINGS)
    if method.returns == "score" and hosted["calibrate"] < 2:
        raise EnrichbenchError(f"{method.name}: a score needs calibrate=2 or more for its p-values")
    if hosted.get("rewired") and GRAPHS.isdisjoint(method.needs):
        raise EnrichbenchError(f"{method.name}: it uses no network or topology to be rewired")
    return hosted


def _settings(
    method: Method, asked: Mapping[str, str], defaults: Mapping[str, Any]
) -> dict[str, Any]:
    """Each setting's value: as `asked` in the label, or else from `defaults`, or else its own."""
    for name in asked:
        if name not in method.settings:
            raise EnrichbenchError(f"{method.name}: {unknown('setting', name, method.settings)}")
    given = {**defaults, **{name: text.replace(r"\|", "|") for name, text in asked.items()}}
    settings = {}
    for name, setting in method.settings.items():
        value = given.get(name, setting.default)
        try:
            settings[name] = value if value is setting.default else setting.parse(value)
        except ValueError as error:
            raise EnrichbenchError(f"{method.name}: {name}={value}: {error}") from None
    return settings
