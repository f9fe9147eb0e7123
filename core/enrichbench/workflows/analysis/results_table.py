"""The tables that say what was found: the results, the findings, and the genes behind them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from enrichbench.model import ALPHA, Bools, Floats, GeneSets, Ids, Ints, as_ids
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.tails import hypergeometric_upper
from enrichbench.workflows.analysis.answers import Answer
from enrichbench.workflows.analysis.changes import SetChanges, ways
from enrichbench.workflows.analysis.columns import Columns, repeated, rows_of
from enrichbench.workflows.analysis.findings import Calls, Finding

SETS_WITH_MEMBERS = 50


@dataclass(frozen=True, eq=False)
class MethodResults:
    """One method's results on one contrast and collection. Arrays run over all of its `sets`.

    Attributes
    ----------
    places
        Each set's place in the method's `answer`, which has only the sets of a testable size.
    faults
        Why each set's size keeps it from being tested, or an empty text.
    listed
        The list of genes that the method tested, if it tested one.
    alpha
        A set is called if its q is below this.
    """

    answer: Answer
    sets: GeneSets
    changes: SetChanges
    places: Ints
    faults: Ids
    listed: Bools | None
    alpha: float

    @cached_property
    def _untested(self) -> Ids:
        return np.where(self.faults != "", self.faults, self.answer.outcome.reasons[self.places])

    @cached_property
    def _numbers(self) -> dict[str, Floats]:
        def placed(values: Floats | None) -> Floats:
            tested = self._untested == ""
            return np.where(tested, np.nan if values is None else values[self.places], np.nan)

        outcome, assessment = self.answer.outcome, self.answer.assessment
        return {
            "statistic": placed(outcome.statistic),
            "p_value": placed(outcome.p),
            "q_value": benjamini_hochberg(placed(outcome.p)),
            "p_calibrated": placed(assessment.p_calibrated),
            "q_calibrated": placed(assessment.q_calibrated),
            "p_permutation": placed(assessment.p_permutation),
        }

    @cached_property
    def calibrated(self) -> bool:
        return not np.isnan(self._numbers["p_calibrated"]).all()

    @property
    def p(self) -> Floats:
        """The p-values to go by: the calibrated ones, if there are any."""
        return self._numbers["p_calibrated" if self.calibrated else "p_value"]

    @property
    def q(self) -> Floats:
        return self._numbers["q_calibrated" if self.calibrated else "q_value"]

    @cached_property
    def order(self) -> Ints:
        """The sets, best first, with the untested ones last."""
        numbers = self._numbers
        keys = [numbers[name] for name in ("p_value", "q_calibrated", "p_calibrated")]
        return np.lexsort([-np.abs(numbers["statistic"]), *keys])

    @cached_property
    def directions(self) -> Ids:
        method, statistic = self.answer.config.method, self._numbers["statistic"]
        return self.changes.directions(method, statistic, self.q < self.alpha)

    @cached_property
    def drivers(self) -> list[Ints]:
        return self.changes.drivers(self.directions, self.listed)

    @cached_property
    def _columns(self) -> Columns:
        """A row for each set, in the order of the collection."""
        return {
            "method": repeated(self.answer.config.label, len(self.sets)),
            "gene_set": self.sets.names,
            "title": self.sets.titles,
            "size": self.changes.sizes,
            "finding": np.full(len(self.sets), np.nan),
            "direction": self.directions,
            "effect": self.changes.effect,
            **self._numbers,
            **self._overlaps(),
            "reason": self._reasons(),
            "n_drivers": _lengths(self.drivers),
            "drivers": self.changes.genes.named(self.drivers),
        }

    @property
    def n_tested(self) -> int:
        return int(np.sum(~np.isnan(self._numbers["p_value"])))

    @cached_property
    def _tested(self) -> Ints:
        """The sets that have a p-value to go by, best first."""
        return self.order[~np.isnan(self.p[self.order])]

    def table(self, with_findings: bool) -> Columns:
        """A row for each set, best first. `with_findings` numbers each called set's finding."""
        return rows_of(self._with_findings if with_findings else self._columns, self.order)

    def _overlaps(self) -> Columns:
        """For a gene list, Fisher's one-sided test, which journals ask for."""
        changes, genes = self.changes, self.changes.genes
        if not genes.is_list:
            return {}
        p = hypergeometric_upper(changes.overlap, len(genes), changes.sizes, genes.changed.sum())
        return {
            "overlap": changes.overlap.astype(int),
            "expected": changes.expected,
            "p_fisher": np.where(self.faults == "", p, np.nan),
        }

    def _reasons(self) -> Ids:
        """Why each set's p_value is empty, or else why its p_calibrated is."""
        assessment = self.answer.assessment
        if not assessment.reason and assessment.p_calibrated is None:
            return self._untested
        why = f"not calibrated: {assessment.reason or 'untested in the calibration runs'}"
        uncalibrated = (self._untested == "") & np.isnan(self._numbers["p_calibrated"])
        return np.where(uncalibrated, why, self._untested)

    @cached_property
    def _called(self) -> Ints:
        return self.order[self.q[self.order] < self.alpha]

    @cached_property
    def _findings(self) -> list[Finding]:
        called, changes = self._called, self.changes
        if not len(called):
            return []
        way, p = ways(self.directions[called]), self.p[called]
        # Benjamini and Hochberg's cut. A calibrated q may call a set whose p lies beyond it.
        cut = max(self.alpha * len(called) / np.sum(~np.isnan(self.p)), p.max())
        return Calls(changes.members[called], way, p, changes.genes, self.listed).findings(cut)

    @cached_property
    def _with_findings(self) -> Columns:
        numbers = np.full(len(self.sets), np.nan)
        for number, finding in enumerate(self._findings, start=1):
            numbers[self._called[[finding.head, *finding.explained]]] = number
        return self._columns | {"finding": numbers}

    def findings(self) -> Columns:
        """A row for each finding."""
        found, called, named = self._findings, self._called, self.changes.genes.named
        heads = called[[each.head for each in found]]
        specific = called[[each.specific for each in found]]
        genes = [_genes_of(each, self.drivers[called[each.head]]) for each in found]
        explained = [called[each.explained] for each in found]
        return {
            "finding": np.arange(1, len(found) + 1),
            "method": repeated(self.answer.config.label, len(found)),
            "gene_set": self.sets.names[heads],
            "title": self.sets.titles[heads],
            "size": self.changes.sizes[heads],
            "direction": self.directions[heads],
            "effect": self.changes.effect[heads],
            "p": self.p[heads],
            "q": self.q[heads],
            "specific_set": self.sets.names[specific],
            "specific_title": self.sets.titles[specific],
            "specific_size": self.changes.sizes[specific],
            "specific_effect": self.changes.effect[specific],
            "specific_q": self.q[specific],
            "carried_by": named([each.carriers for each in found]),
            "n_genes": _lengths(genes),
            "genes": named(genes),
            "n_explained": _lengths(explained),
            "explained": as_ids("; ".join(self.sets.names[each]) for each in explained),
        }

    def ranked(self, others: list["MethodResults"]) -> Columns:
        """The tested sets, best first, with the `others` methods that give each a small p."""
        counts, labels = np.zeros(len(self.sets), int), np.full(len(self.sets), "", dtype=object)
        for other in others:
            agrees = other.p < ALPHA
            labels[agrees & (counts > 0)] += "; "
            labels[agrees] += other.answer.config.label
            counts += agrees
        table = self._with_findings
        described = "gene_set", "title", "size", "finding", "direction", "effect"
        columns = {
            **{name: table[name] for name in described},
            "p": self.p,
            "q": self.q,
            "calibrated": np.full(len(self.sets), self.calibrated),
            **{name: table[name] for name in ("method", "n_drivers", "drivers")},
            "agreeing": counts,
            "agreeing_methods": labels,
        }
        return rows_of(columns, self._tested)

    def members(self) -> Columns:
        """A row for each gene of the best sets and of the first findings' heads."""
        tested = self._tested
        heads = self._called[[each.head for each in self._findings[:SETS_WITH_MEMBERS]]]
        chosen = tested[(np.arange(len(tested)) < SETS_WITH_MEMBERS) | np.isin(tested, heads)]
        genes = [self.changes.genes_of(index) for index in chosen]
        driving = [np.isin(own, self.drivers[x]) for own, x in zip(genes, chosen, strict=True)]
        return {
            "gene_set": np.repeat(self.sets.names[chosen], self.changes.sizes[chosen]),
            "gene": self.changes.genes.ids.to_numpy()[np.concatenate([np.empty(0, int), *genes])],
            "driver": np.concatenate([np.empty(0, bool), *driving]),
        }


def _lengths(groups: list[Ints]) -> Ints:
    return np.fromiter(map(len, groups), int, len(groups))


def _genes_of(finding: Finding, drivers: Ints) -> Ints:
    """The genes that carry a finding, and then the other drivers of its head that are its own."""
    own = np.isin(drivers, finding.genes) & ~np.isin(drivers, finding.carriers)
    return np.concatenate([finding.carriers, drivers[own]])
