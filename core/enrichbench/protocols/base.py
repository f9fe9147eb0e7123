"""What every protocol is made of."""

import dataclasses
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

import pandas as pd

from enrichbench.base.digests import derive_seed, digest
from enrichbench.base.errors import EnrichbenchError
from enrichbench.model import Case, Dataset, GeneMap, Matrix
from enrichbench.registry.fingerprint import module_fingerprint

if TYPE_CHECKING:
    from enrichbench.data.suite import Suite


class Unsuitable(EnrichbenchError):
    """Raised by `Protocol.datasets` for a suite that it can make no case of."""


@dataclass(frozen=True, eq=False)
class Source:
    """A dataset under a run's seed, with the matrix and gene map that its cases share."""

    dataset: Dataset
    run_seed: int

    def seed(self, *purpose: object) -> int:
        return derive_seed(self.run_seed, self.dataset.id, *purpose)

    @cached_property
    def matrix(self) -> Matrix:
        data = self.dataset
        seed = self.seed("matrix")
        return Matrix(
            data.digest, data.values, data.scale, data.blocks, seed, data.covariates, data.given
        )

    @cached_property
    def gene_map(self) -> GeneMap:
        return GeneMap.of(self.dataset.genes)

    @property
    def digest(self) -> str:
        return digest(self.dataset.digest, self.seed())


@dataclass(frozen=True, eq=False)
class Protocol(ABC):
    """Its fields are its settings: plain values, arrays, or objects with a `digest`.

    One with `words` can be chosen in `run`. They describe its cases in a methods paragraph, with
    {} for their number. Protocols run in the order of their `place`.
    """

    name: ClassVar[str]
    words: ClassVar[str] = ""
    place: ClassVar[int] = 100
    by_default: ClassVar[bool] = True

    @classmethod
    def of(cls, suite: "Suite") -> Self:
        """The protocol with what it needs to know of the suite."""
        return cls()

    def datasets(self, suite: "Suite") -> list[Dataset]:
        """The datasets that it makes cases of."""
        return suite.datasets

    def replicates(self, asked: int | None, suite: "Suite") -> int:
        return asked or suite.replicates

    def context(self, source: Source, replicates: int) -> dict[str, pd.DataFrame]:
        """Tables that evaluators need beside the p-values, such as a truth that it planted."""
        return {}

    def case(self, source: Source, replicate: int) -> Case:
        """The case, which depends on nothing but the source, this protocol and the replicate."""
        return self.make(source, replicate, source.seed(self.name, replicate))

    @abstractmethod
    def make(self, source: Source, replicate: int, seed: int) -> Case: ...

    @cached_property
    def digest(self) -> str:
        values = [getattr(self, field.name) for field in dataclasses.fields(self)]
        code = module_fingerprint(type(self).__module__)
        return digest(self.name, code, *(getattr(value, "digest", value) for value in values))


@dataclass(frozen=True, eq=False)
class CaseId:
    protocol: Protocol
    replicate: int

    @property
    def key(self) -> str:
        return f"{self.protocol.name}:{self.protocol.digest[:16]}:{self.replicate}"


@dataclass(frozen=True, eq=False)
class Trial:
    """The cases that every contestant gets of one dataset."""

    source: Source
    cases: list[CaseId]


def method_seed(seed: int) -> int:
    """The seed that a method gets, which is unrelated to the draws that made its case."""
    return derive_seed(seed, "method")
