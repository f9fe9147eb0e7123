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
from enrichbench.protocols.blinding import Scrambler
from enrichbench.registry.fingerprint import fingerprint
from enrichbench.registry.records import Null, Role

if TYPE_CHECKING:
    from enrichbench.datasets.suite import Suite

Value = TypeVar("Value")


class Unsuitable(EnrichbenchError):
    """Raised by `Protocol.datasets` for a suite that it can make no case of."""


@dataclass(frozen=True, eq=False)
class Source:
    """A dataset under a run's seed, from which protocols make cases.

    Parameters
    ----------
    dataset
        The data as they were read, with genes sorted by id.
    run_seed
        The seed from which all the run's draws derive.
    blind
        Whether the rows and samples of each case are scrambled after a protocol has made it, and
        the cases are run in a random order. Protocols need not know.
    """

    dataset: Dataset | GivenStatistics
    run_seed: int
    blind: bool = False
    _computed: Memo = field(default_factory=Memo, repr=False)

    def seed(self, *purpose: object) -> int:
        """A seed for one purpose on this dataset.

        Parameters
        ----------
        *purpose
            Words or numbers that tell this draw from all others.

        Returns
        -------
        int
            The same in every process, for the same run seed, dataset and purpose.
        """
        return derive_seed(self.run_seed, self.dataset.id, *purpose)

    def case(
        self,
        seed: int,
        *,
        labels: Labels | None = None,
        gene_map: GeneMap | None = None,
        values: Floats | None = None,
    ) -> Case:
        """The dataset as a case, with any of its sample labels, gene ids and values replaced.

        Parameters
        ----------
        seed
            The seed that `Protocol.make` was given.
        labels
            Each sample's group, in place of the real one.
        gene_map
            Each row's gene id, in place of the real one.
        values
            A genes-by-samples matrix, in place of the real one.

        Returns
        -------
        Case
            What a method is asked about.
        """
        data = self.dataset.matrix if isinstance(self.dataset, Dataset) else self.dataset
        if values is not None:
            data = dataclasses.replace(self.matrix, values=values)
        # The method's seed is unrelated to the draws that made its case.
        method_seed, shared_seed = derive_seed(seed, "method"), self.seed("matrix")
        return Case(data, gene_map or self.gene_map, method_seed, shared_seed, labels)

    @cached_property
    def matrix(self) -> Matrix:
        """The dataset's values and design. Raises `Skip` if it has no samples."""
        return self.case(0).matrix

    @cached_property
    def gene_map(self) -> GeneMap:
        """The real gene id of each row."""
        return GeneMap.of(self.dataset.genes)

    def once(self, function: Callable[..., Value], *arguments: Hashable) -> Value:
        """Compute something once for all the cases of a task.

        Parameters
        ----------
        function
            Is called with this source and the arguments.
        *arguments
            Together with the function, these identify the result.

        Returns
        -------
        object
            What the function returned. It is shared, so do not change it.
        """
        return self._computed.get((function, arguments), lambda: function(self, *arguments))

    @property
    def digest(self) -> str:
        """Stands for everything about the source that its cases depend on."""
        return digest(self.dataset.digest, self.seed(), self.blind)


@dataclass(frozen=True, eq=False)
class Protocol(ABC):
    """A way to make cases. Its dataclass fields are its settings: plain values, arrays or models.

    Attributes
    ----------
    name
        What the argument `protocols` of `run` calls it.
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
        Its columns are plain `tpr` or `power`, without its name. One protocol of each role is so.
    by_default, place
        Whether it runs without being named, and its place in the order of protocols.
    where_suitable
        It runs without being named on the suites that it suits, and is left out of the others
        without a notice.
    alone
        Its cases share no batch with others, so that their time is that of a single analysis.
        Blinded runs ignore this, since a batch of one would tell a method the protocol.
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
        """Make the protocol for a suite.

        Parameters
        ----------
        suite
            The suite that is being run, under one of its collections.

        Returns
        -------
        Protocol
            With the settings that it takes from the suite.
        """
        return cls()

    def datasets(self, suite: "Suite") -> Sequence[Dataset | GivenStatistics]:
        """Choose the datasets to make cases of. Raises `Unsuitable` if there is none.

        Parameters
        ----------
        suite
            The suite that is being run.

        Returns
        -------
        sequence
            By default, the suite's datasets that have samples.
        """
        if not suite.datasets:
            raise Unsuitable(
                f"{self.name} needs samples, and {suite.name} has only gene statistics"
            )
        return suite.datasets

    def replicates(self, asked: int | None, suite: "Suite") -> int:
        """Decide how many replicates each dataset gets.

        Parameters
        ----------
        asked
            The number that the user asked for, or None.
        suite
            The suite that is being run.

        Returns
        -------
        int
            By default the number asked for, or else the suite's.
        """
        return asked or suite.replicates

    def for_dataset(self, dataset: Any, suite: "Suite") -> Self:
        """Fill in the settings that differ from one dataset to the next.

        Parameters
        ----------
        dataset
            One of those that `datasets` returned.
        suite
            The suite that is being run.

        Returns
        -------
        Protocol
            The one that makes this dataset's cases; by default, itself.
        """
        return self

    def n_cases(self, replicates: int) -> int:
        """Count one dataset's cases.

        Parameters
        ----------
        replicates
            What the method `replicates` returned.

        Returns
        -------
        int
            By default, one case for each replicate.
        """
        return replicates

    def context(self, source: Source, replicates: int) -> dict[str, pd.DataFrame]:
        """Make the tables that evaluators need beside the p-values, such as a planted truth.

        Parameters
        ----------
        source
            The dataset under the run's seed.
        replicates
            What the method `replicates` returned.

        Returns
        -------
        dict
            This dataset's rows of each table, by the table's name.
        """
        return {}

    def new_values(self, source: Source) -> int:
        """Estimate the memory of a case, which limits how many are made at once.

        Parameters
        ----------
        source
            The dataset under the run's seed.

        Returns
        -------
        int
            How many values a case holds beside the dataset's own; 0 if it shares the matrix.
        """
        return len(source.dataset.genes) * len(source.matrix.design.blocks)

    def case(self, source: Source, replicate: int) -> Case:
        """Make a case as methods get it. Subclasses write `make`, and leave this alone.

        Parameters
        ----------
        source
            The dataset under the run's seed.
        replicate
            The case's number, from 0.

        Returns
        -------
        Case
            It depends on nothing but the source, this protocol and the replicate.
        """
        case = self.make(source, replicate, source.seed(self.name, replicate))
        return source.once(_scrambler).scrambled(case) if source.blind else case

    @abstractmethod
    def make(self, source: Source, replicate: int, seed: int) -> Case:
        """Make one case, usually with `source.case`.

        Parameters
        ----------
        source
            The dataset under the run's seed.
        replicate
            The case's number, from 0.
        seed
            All randomness must come from this, through `random_state`.

        Returns
        -------
        Case
            The data, labels and gene ids of this replicate.
        """

    @cached_property
    def digest(self) -> str:
        """Stands for the protocol's name, code and settings."""
        values = [getattr(self, field.name) for field in dataclasses.fields(self)]
        code = fingerprint(type(self))
        return digest(self.name, code, *(getattr(value, "digest", value) for value in values))


def _scrambler(source: Source) -> Scrambler:
    return Scrambler(source.seed("blinding"))


class SameValues(Protocol):
    """A protocol whose cases share one matrix."""

    def new_values(self, source: Source) -> int:
        return 0


def protocols_in(package: str) -> list[type[Protocol]]:
    """Find a package's protocols, for the hook `register_protocols` to return.

    Parameters
    ----------
    package
        The importable name of a package. All of its modules are searched.

    Returns
    -------
    list
        The subclasses of `Protocol` that have a role.
    """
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
"""The cases of each dataset. Every method gets the same."""
