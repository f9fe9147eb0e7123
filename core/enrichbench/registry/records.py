"""The records of what plugins offer: a method with its needs and settings, and a protocol."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args

import pydantic

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.model.case import GeneStatistic

Null = Literal["competitive", "self-contained", "hybrid", "none"]
Role = Literal["null", "planted", "known", "subsample"]
Returns = Literal["p-value", "score"]
USUAL_LABELLINGS = 199
CONTROL_FAMILY = "control"
NETWORK_FAMILY = "network"
# The needs that only some suites can meet, and that have a rewired copy.
GRAPHS = frozenset({"network", "topology"})


class Setting(NamedTuple):
    """A setting's default, and the type that its values are checked against."""

    default: Any
    annotation: Any

    def parse(self, value: object) -> Any:
        """Convert a value, which may be a label's text; raise ValueError if it does not fit."""
        try:
            return pydantic.TypeAdapter(self.annotation).validate_python(value)
        except pydantic.ValidationError as error:
            raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


def _needs() -> Mapping[str, Any]:
    """The table of needs. It is imported late, as reading stored records can do without it."""
    from enrichbench.needs.table import NEEDS

    return NEEDS


def _valid_rule(text: str) -> str:
    from enrichbench.stats.lists import list_rule

    list_rule(text)
    return text


Draws = Annotated[int, pydantic.Field(ge=10, le=1_000_000)]
"""The type of a setting that counts permutations or other null draws."""

# The host prepares the needs, so their settings belong to every method that has them.
NEED_SETTINGS = {
    "list": Setting("top", Annotated[str, pydantic.AfterValidator(_valid_rule)]),
    "statistic": Setting("moderated", GeneStatistic),
    "permutations": Setting(2000, Draws),
    "of": Setting("", str),
}


@dataclass(frozen=True)
class Native:
    """A method that is a Python function. `files` are the data that it declares."""

    function: Callable[..., Any]
    per_case: bool = False
    files: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Image:
    """A container image: built from the Dockerfile in `context`, or else pulled by `reference`."""

    name: str
    context: Path | None = None
    reference: str | None = None


@dataclass(frozen=True)
class Container:
    """A method that is a command, run over a job folder.

    `files` are copied into each job, and the first is the adapter. Without an `image` the user
    must name one, and `supply` says what it has to hold. A command that `keeps` work gets a folder
    which lasts from job to job.
    """

    image: Image | None
    command: tuple[str, ...]
    files: tuple[Path, ...] = ()
    keeps: bool = False
    supply: str = ""


class Origin(pydantic.BaseModel, frozen=True):
    """How to get exactly this method: a `requirement` for pip, or a Python `file`.

    A file has its text in `source`. On a scorecard, `helpers` has the checksum of each module and
    data file that goes with it, by its path from the file's folder.
    """

    requirement: str = ""
    file: str = ""
    sha256: str = ""
    source: str = ""
    helpers: dict[str, str] = {}


@dataclass(frozen=True, eq=False, kw_only=True)
class Description:
    """What is said of a method, alike in `@method` and in a registry file."""

    family: str = "other"
    # In YAML the word null is no text, so the key is `hypothesis`.
    null: Annotated[Null, pydantic.Field(validation_alias="hypothesis")] = "competitive"
    returns: Returns = "p-value"
    signed: bool = False
    z_statistic: bool = False
    summary: str = ""
    citation: str = ""
    doi: str = ""
    departures: str = ""
    agreement: str = ""
    reconstruction: bool = False
    ours: bool = False

    def described(self) -> dict[str, Any]:
        """The fields of the description by name, without those of a subclass."""
        return {each.name: getattr(self, each.name) for each in fields(Description)}


@dataclass(frozen=True, eq=False)
class Method(Description):
    """A registered method. `@method`, `variant` and `container_methods` make these.

    It also has the fields that describe a method, such as `family` and `null`; see `method`.

    Attributes
    ----------
    name
        What labels call it.
    needs
        What the host hands it, such as `genes` and `sets`.
    implementation
        Its Python function, or its command and image.
    own_settings
        The settings that it declares. `settings` also has those that come with its needs.
    adjusts
        Whether it handles any linear model, and not only two groups.
    optional_needs
        The needs that it can do without.
    gaps
        Whether it handles missing values.
    by_default
        Whether a benchmark that names no methods runs it.
    origin
        The package or file that it came from.
    sample_scores
        The function that gives each sample a score for each set, if it has one.
    """

    name: str
    needs: tuple[str, ...]
    implementation: Native | Container
    own_settings: Mapping[str, Setting] = field(default_factory=dict)
    adjusts: bool = False
    optional_needs: tuple[str, ...] = ()
    gaps: bool = False
    by_default: bool = True
    origin: Origin | None = None
    sample_scores: Callable[..., Any] | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][\w.-]*(@[\w.-]+)?", self.name):
            raise EnrichbenchError(
                f"method name {self.name!r} must be letters, digits, '-', '_' and '.', "
                "with an optional @suffix"
            )
        if self.null not in get_args(Null):
            raise EnrichbenchError(f"{self.name}: {unknown('null', self.null, get_args(Null))}")
        if self.returns not in get_args(Returns):
            fault = unknown("kind of answer", self.returns, get_args(Returns))
            raise EnrichbenchError(f"{self.name}: returns: {fault}")
        for need in self.needs:
            if need not in _needs():
                raise EnrichbenchError(f"{self.name}: {unknown('need', need, _needs())}")

    @property
    def settings(self) -> dict[str, Setting]:
        """Its own settings, and those that come with its needs."""
        brought = {
            key: NEED_SETTINGS[key] for need in self.needs for key in _needs()[need].settings
        }
        return brought | dict(self.own_settings)

    @property
    def required(self) -> list[str]:
        """The needs that it cannot do without."""
        return [need for need in self.needs if need not in self.optional_needs]

    @property
    def calibrated(self) -> bool:
        """Whether its p-values come from calibration unasked: a score's, or a combination's."""
        return self.returns == "score" or "members" in self.needs

    @property
    def is_native(self) -> bool:
        return isinstance(self.implementation, Native)

    @property
    def is_control(self) -> bool:
        return self.family == CONTROL_FAMILY


class ProtocolRecord(pydantic.BaseModel, from_attributes=True, frozen=True):
    """The attributes of a `Protocol` class that scores and reports need; manifests keep them."""

    name: str = pydantic.Field(pattern=r"^[A-Za-z0-9][\w-]*$")
    role: Role
    hypothesis: Null
    words: str
    label: str
    pooled: bool
    headline: bool
    by_default: bool

    def column(self, score: str) -> str:
        """The leaderboard's column for one of this protocol's scores, such as `fpr_gene_labels`."""
        return score if self.headline else f"{score}_{self.name.replace('-', '_')}"
