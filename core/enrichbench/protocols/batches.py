"""Which of a dataset's cases a method may get together, and in which order."""

from collections.abc import Sequence
from itertools import groupby

from enrichbench.base.draws import random_state
from enrichbench.protocols.base import CaseId, Source


def batches(source: Source, cases: Sequence[CaseId]) -> list[list[CaseId]]:
    """The cases in groups, in the order in which they run. The engine may split a group further."""
    if source.blind:
        return _blinded(source, cases)
    groups: list[list[CaseId]] = []
    for alone, run in groupby(cases, key=lambda case: case.protocol.alone):
        if alone:
            groups += [[case] for case in run]
        else:
            groups.append(list(run))
    return groups


def timed_case(source: Source, cases: Sequence[CaseId]) -> CaseId | None:
    """The case that runs by itself, so that its time is that of a user's single analysis.

    In a blinded run, any case on the dataset's own values is as likely to be the one as any other.
    """
    if not source.blind:
        return next((case for case in cases if case.protocol.alone), None)
    candidates = [case for case in cases if not case.protocol.new_values(source)]
    return min(candidates, key=lambda case: _lot(source, case, "timed"), default=None)


def _lot(source: Source, case: CaseId, purpose: str) -> int:
    """A random number for a case, which does not depend on what other cases there are."""
    return source.seed(purpose, case.protocol.name, case.replicate)


def _blinded(source: Source, cases: Sequence[CaseId]) -> list[list[CaseId]]:
    """Batches in which the real case looks like its neighbours.

    Cases with shuffled samples all have the real gene ids, and cases with shuffled genes all have
    the real groups. In a batch of both kinds, the real case would be the only one that has both.
    So the two kinds are kept apart, and the real case joins one of them by lot.
    """
    timed = timed_case(source, cases)
    by_hypothesis: dict[str, list[CaseId]] = {}
    real, with_own_values = [], []
    for case in cases:
        if case.protocol.new_values(source):
            with_own_values.append(case)
        elif case != timed and case.protocol.role == "null":
            by_hypothesis.setdefault(case.protocol.hypothesis, []).append(case)
        elif case != timed:
            real.append(case)

    rng = random_state(source.seed("batches"))
    groups = list(by_hypothesis.values()) or [[]]
    groups[rng.randint(len(groups))] += real
    groups = [sorted(group, key=lambda case: _lot(source, case, "order")) for group in groups]
    if timed:
        groups.append([timed])
    shuffled = [groups[index] for index in rng.permutation(len(groups))]
    return [group for group in (*shuffled, with_own_values) if group]
