"""Presets: named choices of methods and conventions, which plugins supply as YAML."""

from pathlib import Path
from typing import Any, Literal, get_args

import pydantic

from enrichbench.base.documents import Record, read_yaml
from enrichbench.base.errors import unknown
from enrichbench.registry.discovery import Registry

OrderingScore = Literal["identified", "specific_gain", "power"]


class Signal(Record):
    """A dataset is kept if at least `genes` genes have a q-value below `q`."""

    genes: pydantic.PositiveInt
    q: float = pydantic.Field(gt=0, le=1)


class Scoring(Record):
    """How p-values are counted.

    Attributes
    ----------
    top
        How many of the sets most related to a target count as true.
    missing_as_one
        Whether an untested set counts as having p = 1.
    null_on_true_sets
        Whether false-positive rates count only the sets that are true in the real data.
    weigh
        Whether each disease or each dataset gets equal weight.
    order
        The scores that may order the leaderboard. The first that the run allows is used.
    """

    top: pydantic.NonNegativeInt = 20
    missing_as_one: bool = False
    null_on_true_sets: bool = False
    weigh: Literal["diseases", "datasets"] = "diseases"
    order: tuple[OrderingScore, ...] = get_args(OrderingScore)


class Normality(Record):
    """The conventions of the normality tests, and the names of the sets to test."""

    conventions: Literal["calibrated", "original"] = "calibrated"
    sets: list[str] | None = None


class Preset(Record):
    """A named choice of methods and conventions, such as a paper's.

    Attributes
    ----------
    protocols
        Each protocol's replicates, or None for its usual number.
    settings
        These go to every method that has a setting of the name.
    blind
        Whether rows, samples and cases are scrambled, so that no method can tell a real case from
        a null by their order. Unblinded, ties between genes are broken by id, as papers do.
    ignore_pairs
        Whether paired studies are analysed as unpaired.
    pool_gene_labels
        Whether shuffled gene ids are drawn from all datasets, and not from each one's own.
    least_signal
        Datasets with fewer changed genes than this are left out.
    """

    summary: str = ""
    methods: list[str] | None = None
    trusted_because: str = ""
    protocols: dict[str, int | None] | None = None
    settings: dict[str, Any] = pydantic.Field(default_factory=dict)
    filter_counts: bool | None = None
    blind: bool = True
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
