"""What a method's answers must look like, and what to tell its author when they do not."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from enrichbench.model import ALPHA, Floats, PValueTable, Status
from enrichbench.registry.records import Method
from enrichbench.workflows.conformance import world
from enrichbench.workflows.conformance.examiner import Answers
from enrichbench.workflows.conformance.probes import SHUFFLES, usual_kind

GROSSLY_LIBERAL = 4 * ALPHA
NAMES = list(world.members())


class Verdict(NamedTuple):
    outcome: Literal["pass", "warning", "fail", "skipped"]
    detail: str
    log: str = ""


def first_verdicts(answers: Answers) -> Iterator[tuple[str, Verdict]]:
    declines_all = all(_declined(answers[kind]) for kind in world.KINDS)
    for kind in world.KINDS:
        verdict = _judged(_contract, answers[kind])
        if declines_all:
            verdict = Verdict("fail", f"it declines every design: {verdict.detail}")
        yield f"contract: {kind}", verdict


def further_verdicts(method: Method, answers: Answers) -> Iterator[tuple[str, Verdict]]:
    batches = [answers[kind].outcomes for kind in world.KINDS]
    together = PValueTable([each for batch in batches for each in batch])
    turned = PValueTable([batch[i] for i in (2, 1, 0) for batch in batches])
    baseline = answers[usual_kind(method)].p[0]

    repeat = _judged(partial(_same, together.p, _UNSEEDED), answers["again"])
    yield "determinism: same seed", repeat
    for name, verdict in {
        "batch": _judged(partial(_same, turned.p, _BATCHED), answers["alone"]),
        "gene order": _judged(partial(_order, baseline), answers["reordered"], answers["reseeded"]),
    }.items():
        moot = Verdict("skipped", "it cannot be told until the same seed gives the same answer")
        yield f"determinism: {name}", moot if repeat.outcome == "fail" else verdict
    for kind in world.KINDS:
        tables = [answers[f"{kind} {change}"] for change in world.CHANGES]
        yield f"signal: {kind}", _judged(partial(_signal, method), *tables)
    for shuffle in SHUFFLES[method.null]:
        for genes in ("independent", "correlated"):
            table = answers[f"{shuffle.name} {genes}"]
            yield f"null: {shuffle.name}, {genes}", _judged(partial(_null, genes), table)
    for name in (*world.ODD_SETS, "constant gene"):
        verdict = _judged(partial(_contained, baseline), answers[name])
        if verdict.outcome == "skipped" and not _declined(answers[usual_kind(method)]):
            verdict = Verdict("fail", f"it declines the whole case ({verdict.detail}). {_SPREADS}")
        yield f"edge: {name}", verdict
    yield "edge: 2 against 2", _judged(_survives, answers["2 against 2"])
    if "empty list" in answers:
        yield "edge: empty list", _judged(partial(_empty, method), answers["empty list"])


_UNSEEDED = "in a second run. Draw from the given seeds alone, and never loop over a hash set."
_BATCHED = (
    "when each case comes alone. Stored results are reused across batches, so seed each case "
    "afresh, carry nothing from case to case, and keep the shapes of matrix products fixed."
)
_SPREADS = "Leave only the set concerned untested, with a reason."


def _declined(table: PValueTable) -> bool:
    return all(each.status is Status.SKIPPED for each in table.outcomes)


def _judged(judge: Callable[..., Verdict], *tables: PValueTable) -> Verdict:
    """The judge's verdict, unless a case failed or all were declined."""
    for outcome in (each for table in tables for each in table.outcomes):
        if not outcome.status.final:
            return Verdict("fail", f"{outcome.status}: {outcome.message}", outcome.log)
    if all(map(_declined, tables)):
        return Verdict("skipped", tables[0].outcomes[0].message)
    return judge(*tables)


def _contract(table: PValueTable) -> Verdict:
    tested = int(np.isfinite(table.p[0]).sum())
    if not np.isfinite(table.p).any():
        return Verdict("fail", f"it tests no set; the first reason is: {table.reasons[0, 0]}")
    if (table.p == 0).any():
        return Verdict("warning", "it returns p = 0; count the observed labelling among the draws")
    return Verdict("pass", f"valid p-values for {tested} of {len(NAMES)} sets")


def _same(expected: Floats, advice: str, table: PValueTable) -> Verdict:
    differs = (table.p != expected) & ~(np.isnan(table.p) & np.isnan(expected))
    if not differs.any():
        return Verdict("pass", "identical p-values")
    case, index = np.argwhere(differs)[0]
    change = f"{NAMES[index]} goes from {expected[case, index]} to {table.p[case, index]}"
    return Verdict("fail", f"{differs.sum()} of {differs.size} p-values change ({change}) {advice}")


def _order(baseline: Floats, reordered: PValueTable, reseeded: PValueTable) -> Verdict:
    """Judge whether shuffling the rows moves p-values further than a new seed does."""
    moved, noise = (
        np.abs(np.nan_to_num(each.p[0], nan=2) - np.nan_to_num(baseline, nan=2)).mean()
        for each in (reordered, reseeded)
    )
    if moved < 1e-6:
        return Verdict("pass", "the same p-values with the rows shuffled")
    found = f"shuffling the rows moves p by {moved:.2g} on average, and a new seed by {noise:.2g}"
    if moved <= 3 * noise:
        return Verdict("pass", found)
    return Verdict("fail", f"{found}. Rows are not in the order of ids; find genes through `sets`.")


def _found(table: PValueTable) -> int:
    """In how many cases the planted set is significant, and ahead of nine in ten unchanged sets.

    A set that shares a gene with it has changed too, as a self-contained test rightly finds.
    """
    sets, count = world.members(), 0
    for name, p in zip(world.PLANTED, table.p, strict=True):
        unchanged = p[[set(sets[name]).isdisjoint(genes) for genes in sets.values()]]
        planted = p[NAMES.index(name)]
        count += int(planted < ALPHA and np.mean(unchanged <= planted) <= 0.1)
    return count


def _signal(method: Method, mean: PValueTable, variance: PValueTable) -> Verdict:
    counts, tries = (_found(mean), _found(variance)), len(world.PLANTED)
    found = f"finds {counts[0]} of {tries} sets changed in mean, and {counts[1]} in variance"
    if method.is_control:
        if max(counts) == tries:
            return Verdict("fail", f"{found}, but a control must be blind to the data")
        return Verdict("pass", f"a control; {found}")
    if max(counts) > tries / 2:
        return Verdict("pass", found)
    p = mean.p[0, NAMES.index(world.PLANTED[0])]
    return Verdict(
        "fail",
        f"{found}. A set whose genes all rise by 3 standard deviations gets p = {p:.3g}; it should "
        f"be below {ALPHA} and lead the unchanged sets. Is the tail right, and the sets' order?",
    )


def _null(genes: str, table: PValueTable) -> Verdict:
    p = table.p[np.isfinite(table.p)]
    if not len(p):
        return Verdict("fail", "it tests no set where there is no signal; give such sets p = 1")
    rate = float(np.mean(p < ALPHA))
    found = f"{rate:.1%} of {len(p)} null p-values are below {ALPHA}"
    if rate <= ALPHA + 3 * np.sqrt(ALPHA * (1 - ALPHA) / len(p)):
        return Verdict("pass", found)
    if genes == "independent" and rate > GROSSLY_LIBERAL:
        return Verdict(
            "fail", f"{found}, on pure noise. Look at the null distribution and its variance."
        )
    return Verdict("warning", f"{found}: it is liberal under the null that it claims")


def _contained(baseline: Floats, table: PValueTable) -> Verdict:
    before, after = np.isfinite(baseline).sum(), np.isfinite(table.p).sum()
    if after < before / 2:
        return Verdict("fail", f"it tests {after} ordinary sets, down from {before}. {_SPREADS}")
    return _survives(table)


def _survives(table: PValueTable) -> Verdict:
    return Verdict("pass", f"{np.isfinite(table.p).sum()} ordinary sets are tested")


def _empty(method: Method, table: PValueTable) -> Verdict:
    called = int((table.p < ALPHA).sum())
    if called and not {"genes", "expression"} & set(method.needs):
        return Verdict("fail", f"{called} sets are significant with no gene listed; give p = 1")
    return _survives(table)
