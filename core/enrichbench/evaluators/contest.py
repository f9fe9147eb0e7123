"""Who was compared, under which protocols, and on which datasets."""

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
    """`records` describe the protocols, whether or not they are among the `protocols` that ran."""

    contestants: list[ContestantRecord]
    records: Sequence[ProtocolRecord]
    scoring: Scoring
    protocols: list[str]

    @property
    def methods(self) -> list[str]:
        return [contestant.label for contestant in self.contestants]

    def of_role(self, role: Role) -> list[ProtocolRecord]:
        """The protocols of a role that ran, and the default ones, whose columns always stand."""
        shown = (each for each in self.records if each.by_default or each.name in self.protocols)
        return [each for each in shown if each.role == role]

    def nulls(self, hypothesis: Null | None = None) -> list[ProtocolRecord]:
        """The nulls that are made of the suite's own datasets, for one hypothesis or for any."""
        own = (each for each in self.of_role("null") if not each.pooled)
        return [each for each in own if hypothesis in (None, each.hypothesis)]

    def own_nulls(self, contestant: ContestantRecord) -> list[ProtocolRecord]:
        """The nulls that a method claims to hold. One that declares neither kind claims all."""
        kinds: dict[str, Null] = {"competitive": "competitive", "self-contained": "self-contained"}
        return self.nulls(kinds.get(contestant.null))

    def headline(self, role: Role) -> ProtocolRecord:
        return next(each for each in self.of_role(role) if each.headline)


@dataclass(frozen=True, eq=False)
class Panel:
    """The datasets that a score is taken over, in a row for each collection tested on them.

    `rows` has `collection`, `dataset`, `disease`, `study`, the number of `sets`, and the `samples`
    in the smaller group. `weigh` says what has an equal say.
    """

    rows: pd.DataFrame
    weigh: str

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def keys(self) -> pd.MultiIndex:
        return pd.MultiIndex.from_frame(self.rows[["collection", "dataset"]])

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
        """Which are contrasts of one study, and so may share samples."""
        return self._same("study") & np.asarray(self.rows["study"] != "") | self._same("dataset")
