"""Which methods were compared, under which protocols, and on which datasets."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from enrichbench.model import Bools
from enrichbench.output.manifest import ContestantRecord
from enrichbench.registry.presets import Scoring
from enrichbench.registry.records import Null, ProtocolRecord, Role


class Contest:
    """The methods and protocols of a comparison.

    `records` describe all known protocols, and `protocols` names those that ran.
    """

    contestants: list[ContestantRecord]
    records: Sequence[ProtocolRecord]
    scoring: Scoring
    protocols: list[str]

    @property
    def methods(self) -> list[str]:
        """The label of each method, with its settings."""
        return [contestant.label for contestant in self.contestants]

    def of_role(self, role: Role) -> list[ProtocolRecord]:
        """List the protocols of one role.

        Parameters
        ----------
        role
            `null`, `planted`, `known` or `subsample`.

        Returns
        -------
        list
            Those that ran, and also the default ones, which always have their columns.
        """
        shown = (each for each in self.records if each.by_default or each.name in self.protocols)
        return [each for each in shown if each.role == role]

    def nulls(self, hypothesis: Null | None = None) -> list[ProtocolRecord]:
        """List the null protocols that make their cases of the suite's own datasets.

        Parameters
        ----------
        hypothesis
            `competitive` or `self-contained` for only those that make it true; by default all.

        Returns
        -------
        list
            As `of_role` gives them.
        """
        own = (each for each in self.of_role("null") if not each.pooled)
        return [each for each in own if hypothesis in (None, each.hypothesis)]

    def headline(self, role: Role) -> ProtocolRecord:
        """Find the main protocol of a role, whose scores have columns without its name.

        Parameters
        ----------
        role
            `known` or `planted`.

        Returns
        -------
        ProtocolRecord
            That of `observed` or of `spike-in`.
        """
        return next(each for each in self.of_role(role) if each.headline)


@dataclass(frozen=True, eq=False)
class Panel:
    """The datasets that a score is taken over, in a row for each collection tested on them.

    `rows` has the `collection` and its number of `sets`, and the `dataset` with its `disease`,
    its `study`, the `samples` in its smaller group, and the kind of `input` that it is: matrix,
    table, ranking or list. `weigh` is whether each disease or each dataset gets equal weight.
    """

    rows: pd.DataFrame
    weigh: str

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def keys(self) -> pd.MultiIndex:
        """The collection and dataset of each row."""
        return pd.MultiIndex.from_frame(self.rows[["collection", "dataset"]])

    @property
    def has_samples(self) -> bool:
        """Whether any dataset has samples, whose labels can be shuffled."""
        return bool((self.rows["input"] == "matrix").any())

    def _same(self, column: str) -> Bools:
        codes = pd.factorize(self.rows[column])[0]
        return codes[:, None] == codes

    @cached_property
    def same_disease(self) -> Bools:
        return self._same("disease")

    @cached_property
    def same_collection(self) -> Bools:
        return self._same("collection")

    @cached_property
    def same_study(self) -> Bools:
        """Which pairs of rows are contrasts of one study, and so may share samples."""
        has_study = np.asarray(self.rows["study"] != "")
        return (self._same("study") & has_study) | self._same("dataset")
