"""What every protocol is made of."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar

import pandas as pd

from enrichbench.base.digests import derive_seed, digest
from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.memo import Memo
from enrichbench.base.modules import values_in
from enrichbench.model import Case, Dataset, Floats, GeneMap, GivenStatistics, Labels, Matrix
from enrichbench.registry.fingerprint import fingerprint
from enrichbench.registry.records import Null, Role

if TYPE_CHECKING:
    from enrichbench.datasets.suite import Suite

Value = TypeVar("Value")


class Unsuitable(EnrichbenchError):
    """Raised by `Protocol.datasets` for a suite that it can make no case of."""


@dataclass(frozen=True, eq=False)
class Source:
    """A dataset under a run's seed, from which protocols make cases."""

    dataset: Dataset | GivenStatistics
    run_seed: int
    _computed: Memo = field(default_factory=Memo, repr=False)

    def seed(self, *purpose: object) -> int:
        return derive_seed(self.run_seed, self.dataset.id, *purpose)

    def case(
        self,
        seed: int,
        *,
        labels: Labels | None = None,
        gene_map: GeneMap | None = None,
        values: Floats | None = None,
    ) -> Case:
        """The dataset as a case, with any of its sample labels, gene ids and values replaced."""
        data = self.dataset.matrix if isinstance(self.dataset, Dataset) else self.dataset
        if values is not None:
            data = dataclasses.replace(self.matrix, values=values)
        # The method's seed is unrelated to the draws that made its case.
        seeds = derive_seed(seed, "method"), self.seed("matrix")
        return Case(data, gene_map or self.gene_map, *seeds, labels)

    @cached_property
    def matrix(self) -> Matrix:
        return self.case(0).matrix

    @cached_property
    def gene_map(self) -> GeneMap:
        return GeneMap.of(self.dataset.genes)

    def once(self, function: Callable[..., Value], *arguments: Hashable) -> Value:
        """`function(self, *arguments)`, computed once for all the cases of a task."""
        return self._computed.get((function, arguments), lambda: function(self, *arguments))

    @property
    def digest(self) -> str:
        return digest(self.dataset.digest, self.seed())


@dataclass(frozen=True, eq=False)
class Protocol(ABC):
    """A way to make cases. Its dataclass fields are its settings: plain values, arrays or models.

    Attributes
    ----------
    name
        What `--protocols` calls it.
    role
        `null` if every call is false, `planted` if `context` names the true set of each case,
        `known` if the suite's truth holds, or `subsample` if `context` tells the part that each
        case has in a draw of samples. Scores and reports go by the role.
    hypothesis
        For a null, the hypothesis that its cases make true: `competitive` or `self-contained`.
    words, label
        Its cases in a methods paragraph, with {} for their number; and in a heading.
    pooled
        Its datasets are its own, and not the suite's. It then has no column on the leaderboard.
    headline
        Its columns are plain `tpr` or `power`, without its name. One protocol of a role is.
    by_default, place
        Whether it runs without being named, and its place in the order of protocols.
    where_suitable
        It runs without being named, but only on suites that it suits, and is else not missed.
    alone
        Its cases share no batch with others, so that their time is that of a single analysis.
    """

    name: ClassVar[str]
    role: ClassVar[Role]
    hypothesis: ClassVar[Null] = "none"
    words: ClassVar[str] = ""
    label: ClassVar[str] = ""
    pooled: ClassVar[bool] = False
    headline: ClassVar[bool] = False
    by_default: ClassVar[bool] = False
    where_suitable: ClassVar[bool] = False
    alone: ClassVar[bool] = False
    place: ClassVar[int] = 100

    @classmethod
    def of(cls, suite: "Suite") -> Self:
        """The protocol, with the settings that it takes from the suite."""
        return cls()

    def datasets(self, suite: "Suite") -> Sequence[Dataset | GivenStatistics]:
        """The datasets that it makes cases of: by default, those that have samples."""
        if not suite.datasets:
            raise Unsuitable(
                f"{self.name} needs samples, and {suite.name} has only gene statistics"
            )
        return suite.datasets

    def replicates(self, asked: int | None, suite: "Suite") -> int:
        """The number of cases for each dataset, given the user's `--replicates` if any."""
        return asked or suite.replicates

    def for_dataset(self, dataset: Any, suite: "Suite") -> Self:
        """The protocol with the settings that differ from one of its datasets to the next."""
        return self

    def n_cases(self, replicates: int) -> int:
        """The number of cases that this many replicates take."""
        return replicates

    def context(self, source: Source, replicates: int) -> dict[str, pd.DataFrame]:
        """Tables that evaluators need beside the p-values, such as a truth that it planted."""
        return {}

    def new_values(self, source: Source) -> int:
        """How many values a case holds beside the dataset's own, which bounds a task's memory."""
        return len(source.dataset.genes) * len(source.matrix.design.blocks)

    def case(self, source: Source, replicate: int) -> Case:
        """The case, which depends on nothing but the source, this protocol and the replicate."""
        return self.make(source, replicate, source.seed(self.name, replicate))

    @abstractmethod
    def make(self, source: Source, replicate: int, seed: int) -> Case:
        """One case, usually from `source.case`. All its randomness must come from `seed`."""

    @cached_property
    def digest(self) -> str:
        values = [getattr(self, field.name) for field in dataclasses.fields(self)]
        code = fingerprint(type(self))
        return digest(self.name, code, *(getattr(value, "digest", value) for value in values))


class SameValues(Protocol):
    """A protocol whose cases share one matrix."""

    def new_values(self, source: Source) -> int:
        return 0


def protocols_in(package: str) -> list[type[Protocol]]:
    """The protocols that have a role, in every module of a package."""
    classes = dict.fromkeys(value for value in values_in(package) if isinstance(value, type))
    return [each for each in classes if issubclass(each, Protocol) and hasattr(each, "role")]


class CaseId(NamedTuple):
    """What a worker makes a case from, and what the store knows it by."""

    protocol: Protocol
    replicate: int

    @property
    def key(self) -> str:
        return f"{self.protocol.name}:{self.protocol.digest[:16]}:{self.replicate}"


Cases: TypeAlias = dict[Source, list[CaseId]]
"""The cases that every contestant gets of each dataset."""
