"""Simulation settings: each group is a mixture of multivariate normal or t distributions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from enrichbench.base.digests import digest
from enrichbench.base.documents import Record, read_yaml, validated
from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.model import Floats

BUILT_IN = Path(__file__).with_suffix(".yaml")
WEIGHT_TOLERANCE = 1e-3
LARGEST = 1e6
Number = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
GroupSize = Annotated[int, Field(ge=2, le=5000)]


class ComponentRecord(Record):
    weight: float = Field(1.0, gt=0, le=1)
    mean: Number | list[Number] = 0.0
    shift: Number | list[Number] = 0.0
    sd: Number | list[Number] = 1.0
    correlation: Number | list[list[Number]] = 0.0
    df: float | None = Field(None, ge=1, le=LARGEST)


class SettingRecord(Record):
    summary: str = ""
    genes: int = Field(30, ge=2, le=2000)
    controls: GroupSize = 50
    cases: GroupSize = 50
    control: list[ComponentRecord] = Field(min_length=1)
    case: list[ComponentRecord] = Field(min_length=1)


class SettingsFile(Record):
    settings: dict[str, Any] = Field(min_length=1)


@dataclass(frozen=True, eq=False)
class Component:
    """One normal or t distribution. `root` is the Cholesky factor of its scale matrix."""

    weight: float
    mean: Floats
    shift: Floats
    root: Floats
    df: float | None

    def centre(self, delta: float) -> Floats:
        return self.mean + delta * self.shift

    def draw(
        self, rng: np.random.Generator | np.random.RandomState, count: int, delta: float
    ) -> Floats:
        noise = rng.standard_normal((count, len(self.mean))) @ self.root.T
        if self.df is not None:
            noise /= np.sqrt(rng.chisquare(self.df, (count, 1)) / self.df)
        return noise + self.centre(delta)


Mixture = Sequence[Component]


def draw(
    mixture: Mixture, rng: np.random.Generator | np.random.RandomState, count: int, delta: float
) -> Floats:
    """A samples-by-genes draw from a mixture. Each sample picks its component independently."""
    if len(mixture) == 1:
        return mixture[0].draw(rng, count, delta)
    picked = np.searchsorted(np.cumsum([each.weight for each in mixture[:-1]]), rng.random(count))
    values = np.empty((count, len(mixture[0].mean)))
    for index, component in enumerate(mixture):
        rows = np.flatnonzero(picked == index)
        values[rows] = component.draw(rng, len(rows), delta)
    return values


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    record: SettingRecord
    control: Mixture
    case: Mixture
    file: Path

    @property
    def digest(self) -> str:
        return digest(self.record.model_dump(exclude={"summary"}))


def load_settings(choices: Iterable[str | Path] | None = None) -> list[Scenario]:
    """Built-in settings by name, and every setting of each YAML file; by default A to H."""
    built_in = {setting.name: setting for setting in _read(BUILT_IN)}
    chosen: dict[str, Scenario] = {}
    for choice in dict.fromkeys(map(str, built_in if choices is None else choices)):
        if choice not in built_in and not (Path(choice).suffix or Path(choice).is_file()):
            raise unknown("setting", choice, built_in)
        for setting in [built_in[choice]] if choice in built_in else _read(Path(choice)):
            if chosen.setdefault(setting.name, setting) is not setting:
                raise EnrichbenchError(f"{choice}: two settings are called {setting.name!r}")
    if not chosen:
        raise EnrichbenchError("no setting was chosen; name some of A to H, or a YAML file")
    return list(chosen.values())


def _read(path: Path) -> list[Scenario]:
    settings = []
    for name, content in read_yaml(path, SettingsFile).settings.items():
        source = f"{path}: setting {name}"
        record = validated(content, SettingRecord, source)
        control = _mixture(record.control, record.genes, f"{source}, control")
        case = _mixture(record.case, record.genes, f"{source}, case")
        settings.append(Scenario(name, record, control, case, path))
    return settings


def _mixture(records: Sequence[ComponentRecord], genes: int, source: str) -> Mixture:
    total = sum(record.weight for record in records)
    if abs(total - 1) > WEIGHT_TOLERANCE * (1 + 1e-9):
        raise EnrichbenchError(f"{source}: the weights sum to {total:g}, not 1")
    components = []
    for number, record in enumerate(records, start=1):
        place = f"{source} component {number}"
        mean, shift, sd = (
            _per_gene(getattr(record, key), genes, f"{place}: {key}")
            for key in ("mean", "shift", "sd")
        )
        if sd.min() <= 0:
            raise EnrichbenchError(f"{place}: sd must be positive")
        root = sd[:, None] * _correlation_root(record.correlation, genes, place)
        components.append(Component(record.weight / total, mean, shift, root, record.df))
    return components


def _per_gene(values: float | list[float], genes: int, place: str) -> Floats:
    if isinstance(values, list) and len(values) != genes:
        raise EnrichbenchError(f"{place} has {len(values)} values for {genes} genes")
    return np.full(genes, values, dtype=float)


def _correlation_root(given: float | list[list[float]], genes: int, place: str) -> Floats:
    if isinstance(given, list):
        if {len(given), *map(len, given)} != {genes}:
            raise EnrichbenchError(f"{place}: the correlation matrix must be {genes} by {genes}")
        matrix, remedy = np.array(given), ""
        if not (np.allclose(matrix, matrix.T) and np.allclose(np.diag(matrix), 1)):
            raise EnrichbenchError(
                f"{place}: the correlation matrix must be symmetric, with ones on its diagonal"
            )
    else:
        matrix = np.where(np.eye(genes, dtype=bool), 1.0, given)
        remedy = f"; for {genes} genes it must lie between {-1 / (genes - 1):.4g} and 1"
    # A Cholesky factorisation can succeed, by rounding, on a matrix that is singular.
    if np.linalg.eigvalsh(matrix)[0] < 1e-10:
        raise EnrichbenchError(f"{place}: the correlation is not positive definite{remedy}")
    return np.linalg.cholesky(matrix)
