"""Presets: named choices of contestants and conventions, which plugins supply as YAML."""

from pathlib import Path
from typing import Any, Literal

import pydantic

from enrichbench.base.documents import Record, read_yaml
from enrichbench.base.errors import unknown
from enrichbench.registry.discovery import Registry


class Signal(Record):
    """A dataset is kept if at least `genes` genes have a q-value below `q`."""

    genes: pydantic.PositiveInt
    q: float = pydantic.Field(gt=0, le=1)


class Scoring(Record):
    """How p-values are counted. `top` is the number of related sets that count as true.

    `weigh` says what has an equal say in a score. The first score of `order` that has intervals
    orders the leaderboard: whatever ignores the groups gains nothing on either.
    """

    top: pydantic.NonNegativeInt = 20
    missing_as_one: bool = False
    null_on_true_sets: bool = False
    weigh: Literal["diseases", "datasets"] = "diseases"
    order: tuple[Literal["specific_gain", "power"], ...] = ("specific_gain", "power")


class Normality(Record):
    """The conventions of the normality tests, and the names of the sets to test."""

    conventions: Literal["calibrated", "original"] = "calibrated"
    sets: list[str] | None = None


class Preset(Record):
    """`protocols` gives each one's replicates, if not the usual. `settings` go to every method."""

    summary: str = ""
    methods: list[str] | None = None
    trusted_because: str = ""
    protocols: dict[str, int | None] | None = None
    settings: dict[str, Any] = pydantic.Field(default_factory=dict)
    filter_counts: bool | None = None
    ignore_pairs: bool = False
    pool_gene_labels: bool = False
    least_signal: Signal | None = None
    scoring: Scoring = Scoring()
    normality: Normality = Normality()


def load_preset(name: str | Path | None, registry: Registry) -> Preset:
    """A plugin's preset by name, or a user's YAML file."""
    if name is None:
        return Preset()
    path = registry.presets.get(str(name), Path(name))
    if not path.suffix:
        raise unknown("preset", str(name), registry.presets)
    return read_yaml(path, Preset)
