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
SET_NAMES = list(world.members())


class Verdict(NamedTuple):
    """The outcome of one check, what was seen, and the method's log if it failed."""

    outcome: Literal["pass", "warning", "fail", "skipped"]
    detail: str
    log: str = ""


def first_verdicts(answers: Answers) -> Iterator[tuple[str, Verdict]]:
    """Whether the method keeps the contract on each kind of study."""
    declines_all = all(_declined(answers[kind]) for kind in world.KINDS)
    for kind in world.KINDS:
        verdict = _verdict(_check_contract, answers[kind])
        if declines_all:
            verdict = Verdict("fail", f"it declines every design: {verdict.detail}")
        yield f"contract: {kind}", verdict


def further_verdicts(method: Method, answers: Answers) -> Iterator[tuple[str, Verdict]]:
    """The verdicts on `further_probes`, for a method that keeps the contract."""
    batches = [answers[kind].outcomes for kind in world.KINDS]
    together = PValueTable([each for batch in batches for each in batch])
    reversed_order = PValueTable([batch[i] for i in (2, 1, 0) for batch in batches])
    baseline = answers[usual_kind(method)].p[0]

    repeat = _verdict(partial(_check_identical, together.p, _SEED_ADVICE), answers["again"])
    yield "determinism: same seed", repeat
    if repeat.outcome == "fail":
        by_batch = by_order = Verdict(
            "skipped", "it cannot be told until the same seed gives the same answer"
        )
    else:
        by_batch = _verdict(
            partial(_check_identical, reversed_order.p, _BATCH_ADVICE), answers["alone"]
        )
        by_order = _verdict(
            partial(_check_gene_order, baseline), answers["reordered"], answers["reseeded"]
        )
    yield "determinism: batch", by_batch
    yield "determinism: gene order", by_order
    for kind in world.KINDS:
        tables = [answers[f"{kind} {change}"] for change in world.CHANGES]
        yield f"signal: {kind}", _verdict(partial(_check_signal, method), *tables)
    for shuffle in SHUFFLES[method.null]:
        for genes in ("independent", "correlated"):
            table = answers[f"{shuffle.name} {genes}"]
            yield (
                f"null: {shuffle.name}, {genes}",
                _verdict(partial(_check_null_rate, genes), table),
            )
    for name in (*world.ODD_SETS, "constant gene"):
        verdict = _verdict(partial(_check_others_tested, baseline), answers[name])
        if verdict.outcome == "skipped" and not _declined(answers[usual_kind(method)]):
            verdict = Verdict(
                "fail", f"it declines the whole case ({verdict.detail}). {_EDGE_ADVICE}"
            )
        yield f"edge: {name}", verdict
    yield "edge: 2 against 2", _verdict(_check_it_ran, answers["2 against 2"])
    if "empty list" in answers:
        yield (
            "edge: empty list",
            _verdict(partial(_check_empty_list, method), answers["empty list"]),
        )


_SEED_ADVICE = "in a second run. Draw from the given seeds alone, and never loop over a hash set."
_BATCH_ADVICE = (
    "when each case comes alone. Stored results are reused across batches, so seed each case "
    "afresh, carry nothing from case to case, and keep the shapes of matrix products fixed."
)
_EDGE_ADVICE = "Leave only the set concerned untested, with a reason."


def _declined(table: PValueTable) -> bool:
    return all(each.status is Status.SKIPPED for each in table.outcomes)


def _verdict(check: Callable[..., Verdict], *tables: PValueTable) -> Verdict:
    """The verdict of `check` on the tables, unless a case failed or all were declined."""
    for table in tables:
        for outcome in table.outcomes:
            if not outcome.status.final:
                return Verdict("fail", f"{outcome.status}: {outcome.message}", outcome.log)
    if all(map(_declined, tables)):
        return Verdict("skipped", tables[0].outcomes[0].message)
    return check(*tables)


def _check_contract(table: PValueTable) -> Verdict:
    tested = int(np.isfinite(table.p[0]).sum())
    if not np.isfinite(table.p).any():
        return Verdict("fail", f"it tests no set; the first reason is: {table.reasons[0, 0]}")
    if (table.p == 0).any():
        return Verdict("warning", "it returns p = 0; count the observed labelling among the draws")
    return Verdict("pass", f"valid p-values for {tested} of {len(SET_NAMES)} sets")


def _check_identical(expected: Floats, advice: str, table: PValueTable) -> Verdict:
    differs = (table.p != expected) & ~(np.isnan(table.p) & np.isnan(expected))
    if not differs.any():
        return Verdict("pass", "identical p-values")
    case, index = np.argwhere(differs)[0]
    change = f"{SET_NAMES[index]} goes from {expected[case, index]} to {table.p[case, index]}"
    return Verdict("fail", f"{differs.sum()} of {differs.size} p-values change ({change}) {advice}")


def _check_gene_order(baseline: Floats, reordered: PValueTable, reseeded: PValueTable) -> Verdict:
    """Judge whether shuffling the rows moves p-values further than a new seed does."""
    # An untested set counts as 2, so that becoming untested is a large move.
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


def _count_found(table: PValueTable) -> int:
    """In how many cases the planted set is significant, and ahead of nine in ten unchanged sets.

    A set that shares a gene with it has changed too, as a self-contained test rightly finds.
    """
    sets, count = world.members(), 0
    for name, p in zip(world.PLANTED, table.p, strict=True):
        unchanged = p[[set(sets[name]).isdisjoint(genes) for genes in sets.values()]]
        planted = p[SET_NAMES.index(name)]
        count += int(planted < ALPHA and np.mean(unchanged <= planted) <= 0.1)
    return count


def _check_signal(method: Method, mean: PValueTable, variance: PValueTable) -> Verdict:
    """A real method must find most planted sets of one kind, and a control must not."""
    counts, tries = (_count_found(mean), _count_found(variance)), len(world.PLANTED)
    found = f"finds {counts[0]} of {tries} sets changed in mean, and {counts[1]} in variance"
    if method.is_control:
        if max(counts) == tries:
            return Verdict("fail", f"{found}, but a control must be blind to the data")
        return Verdict("pass", f"a control; {found}")
    if max(counts) > tries / 2:
        return Verdict("pass", found)
    p = mean.p[0, SET_NAMES.index(world.PLANTED[0])]
    return Verdict(
        "fail",
        f"{found}. A set whose genes all rise by 3 standard deviations gets p = {p:.3g}; it should "
        f"be below {ALPHA} and lead the unchanged sets. Is the tail right, and the sets' order?",
    )


def _check_null_rate(genes: str, table: PValueTable) -> Verdict:
    """Many sound methods are liberal on correlated genes, so only pure noise can fail one."""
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


def _check_others_tested(baseline: Floats, table: PValueTable) -> Verdict:
    """An odd set or gene may go untested, but must not take the ordinary sets with it."""
    before, after = np.isfinite(baseline).sum(), np.isfinite(table.p).sum()
    if after < before / 2:
        return Verdict(
            "fail", f"it tests {after} ordinary sets, down from {before}. {_EDGE_ADVICE}"
        )
    return _check_it_ran(table)


def _check_it_ran(table: PValueTable) -> Verdict:
    return Verdict("pass", f"{np.isfinite(table.p).sum()} ordinary sets are tested")


def _check_empty_list(method: Method, table: PValueTable) -> Verdict:
    called = int((table.p < ALPHA).sum())
    if called and not {"genes", "expression"} & set(method.needs):
        return Verdict("fail", f"{called} sets are significant with no gene listed; give p = 1")
    return _check_it_ran(table)
