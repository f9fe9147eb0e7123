"""One ranking over several suites, of the methods that take one kind of input."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.base.digests import derive_seed, digest
from enrichbench.base.draws import random_state
from enrichbench.base.labels import parse_label
from enrichbench.evaluators.bootstrap import RESAMPLES
from enrichbench.evaluators.leaderboard import (
    MAIN_SCORE,
    answer_digests,
    beats,
    described,
    ranked,
    score_table,
)
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.standings import Standings
from enrichbench.evaluators.verdicts import VALID, Check, checks_of, verdicts
from enrichbench.model import Floats
from enrichbench.model.input_kinds import INPUT_KINDS, InputKind
from enrichbench.needs.table import NEEDS
from enrichbench.output.manifest import ContestantRecord
from enrichbench.registry.records import GRAPHS

# The studies that count as being of about one size, by the samples in their smaller group.
GROUP_SIZES = {
    "2 or 3 a group": (1, 3),
    "4 to 9 a group": (4, 9),
    "10 or more a group": (10, np.inf),
}
AVERAGED = (MAIN_SCORE, "identified_uncut", "found", "found_elsewhere")
# Like the verdict, these come only from the suites with samples.
AVERAGED_OVER_SAMPLES = ("any_discovery", "power")


class Overall(NamedTuple):
    """A ranking and the answer that follows from it.

    Attributes
    ----------
    suites, sampled
        The suites that the scores are averaged over, and those that the verdicts come from.
    best, ties
        The best valid method, or None; and the valid ones that it does not beat beyond noise.
    without
        For each suite whose omission changes the best valid method, the one that it would be.
    unranked
        The methods that take the input, but did not run one of the `suites`.
    """

    table: pd.DataFrame
    suites: list[str]
    sampled: list[str]
    best: str | None
    ties: list[str]
    without: dict[str, str | None]
    unranked: list[str]


def size_band(samples: int) -> str:
    """The name in `GROUP_SIZES` of the studies with about this many samples in a group."""
    return next(name for name, (_, most) in GROUP_SIZES.items() if samples <= most)


def input_of(method: ContestantRecord) -> InputKind:
    """The poorest input that gives a method all that it used."""
    for kind in INPUT_KINDS:
        if method.settings.get("input") == kind:
            return kind
    needs = [name for name in method.needs if name in NEEDS]
    # Calibration shuffles samples where there are any. A method that asks for `given` can do
    # without them, and an ensemble's members are unknown, but both may have used them.
    calibrated = (
        method.returns == "score" or parse_label(method.label)[1].get("calibrate", "0") != "0"
    )
    if calibrated or any(NEEDS[x].of_samples or x in ("given", "members") for x in needs):
        return "matrix"
    # A list's direction, and a rule for its length, are taken from the table.
    return "table" if "genes" in needs or method.settings.get("list", "top") != "top" else "list"


def takes(method: ContestantRecord, kind: str) -> bool:
    """Whether a method's results are open to someone who has this kind of input."""
    return kind in INPUT_KINDS[: INPUT_KINDS.index(input_of(method)) + 1]


def _gives(standings: Standings, kind: InputKind) -> bool:
    """Whether this kind of input can be made of any of the suite's datasets."""
    return bool(
        standings.panel.rows["input"].isin(INPUT_KINDS[: INPUT_KINDS.index(kind) + 1]).any()
    )


class SuiteScores:
    """One suite's resampled scores and checks, by the label of a method."""

    def __init__(self, name: str, standings: Standings) -> None:
        scores = Scores(standings)
        self.standings, self.has_samples = standings, standings.panel.has_samples
        self._scores = scores.named((*AVERAGED, *AVERAGED_OVER_SAMPLES))
        self.checks = {(each.protocol, each.rule): each for each in checks_of(scores)}
        self.answers = dict(zip(standings.methods, answer_digests(standings), strict=True))
        main = self._scores[MAIN_SCORE]
        self.has_intervals = main.shape[1] > 1
        self.ran = {
            x for x, own in zip(standings.methods, main[:, 0], strict=True) if not np.isnan(own)
        }
        # Every suite draws its resamples from one seed, so they are reordered to be independent.
        order = 1 + random_state(derive_seed(name)).permutation(RESAMPLES)
        self._columns = np.concatenate([[0], order])

    def of(self, resampled: Floats, labels: Sequence[str]) -> Floats:
        """These methods' rows, with NaN for the resamples if the suite is too small to have any."""
        rows = resampled[[self.standings.methods.index(label) for label in labels]]
        missing = (0, 1 + RESAMPLES - rows.shape[1])
        return np.pad(rows, ((0, 0), missing), constant_values=np.nan)[:, self._columns]

    def score(self, name: str, labels: Sequence[str]) -> Floats:
        return self.of(self._scores[name], labels)


def overall(suites: Mapping[str, SuiteScores], kind: InputKind) -> Overall | None:
    """Rank the methods that take this input; None if no suite has `identified` for any."""
    records = {
        method.label: method
        for suite in suites.values()
        for method in suite.standings.contestants
        if method.label in suite.ran and takes(method, kind)
    }
    usable = {name: suite for name, suite in suites.items() if suite.ran & records.keys()}
    # One suite that is too small for intervals would take them from the average of all.
    usable = {name: suite for name, suite in usable.items() if suite.has_intervals} or usable
    # A method must have run each suite that has this input and that most methods ran. Were it
    # enough to have run any, one stray scorecard would decide the suites for everyone.
    # Methods that need a graph are not counted, or they would vote out the suites that have none.
    voters = {x.label for x in records.values() if GRAPHS.isdisjoint(x.needs)} or set(records)
    counts = {name: len(x.ran & voters) for name, x in usable.items() if _gives(x.standings, kind)}
    required = [name for name, count in counts.items() if 2 * count > max(counts.values())]
    methods = [x for x in records.values() if all(x.label in usable[name].ran for name in required)]
    if not required or not any(method.is_rival for method in methods):
        return None
    labels = [method.label for method in methods]
    used = {name: suite for name, suite in usable.items() if suite.ran >= set(labels)}

    sampled = [name for name, suite in used.items() if suite.has_samples]
    table, main = _ranking(used, [used[name] for name in sampled], methods)
    best, ties = _best(table), []
    if best is not None:
        valid = table.loc[(table["verdict"] == VALID) & ~table["control"], "method"]
        ties = [x for x in valid if x != best and not beats(main[best], main[x])]
    without = {}
    for name in used if len(used) > 1 else ():
        rest = {other: suite for other, suite in used.items() if other != name}
        # The only suite with samples is left out of the scores, but still gives the verdicts.
        judging = [used[other] for other in sampled if other != name or len(sampled) == 1]
        if (winner := _best(_ranking(rest, judging, methods)[0])) != best:
            without[name] = winner
    unranked = [x.label for x in records.values() if x.is_rival and x.label not in labels]
    return Overall(table, list(used), sampled, best, ties, without, unranked)


def _ranking(
    suites: Mapping[str, SuiteScores],
    sampled: Sequence[SuiteScores],
    methods: Sequence[ContestantRecord],
) -> tuple[pd.DataFrame, dict[str, Floats]]:
    """The table, in which each suite weighs the same, and each method's resampled `identified`."""
    labels = [method.label for method in methods]
    judging = sampled or list(suites.values())
    scores = {
        name: np.mean([suite.score(name, labels) for suite in among], axis=0)
        for names, among in ((AVERAGED, list(suites.values())), (AVERAGED_OVER_SAMPLES, judging))
        for name in names
    }
    checks: dict[tuple[str, str], list[Check]] = {}
    for suite in judging:
        for key, check in suite.checks.items():
            checks.setdefault(key, []).append(check._replace(rates=suite.of(check.rates, labels)))
    averaged = [
        own[0]._replace(rates=np.mean([each.rates for each in own], axis=0))
        for own in checks.values()
    ]
    table = described(methods).assign(input=[input_of(method) for method in methods])
    table = table.join(verdicts(methods, averaged, bool(sampled))).merge(
        score_table(labels, scores)
    )
    for name, suite in suites.items():
        table[f"{MAIN_SCORE}_on_{name}"] = suite.score(MAIN_SCORE, labels)[:, 0]
    table["suites"] = ", ".join(suites)
    answers = [digest([suite.answers[label] for suite in suites.values()]) for label in labels]
    main = dict(zip(labels, scores[MAIN_SCORE], strict=True))
    return ranked(table, scores, [MAIN_SCORE], answers), main


def _best(table: pd.DataFrame) -> str | None:
    return next(iter(table.loc[(table["verdict"] == VALID) & ~table["control"], "method"]), None)
