"""Arranging the called sets into independent findings.

Sets overlap, so one change is called many times. The set with the smallest p-value heads the first
finding. Its genes are removed from the other called sets, and those are tested again. A set that no
longer passes the cut is explained, and joins the finding that cost it most. The strongest of the
rest heads the next finding, and so on. No p-value or q-value changes.

The method is not run again: a container or a calibration would take minutes for each finding, a
topology has no meaning without some of its nodes, and a permutation p-value at its floor cannot
show a loss. The second test is Wu and Smyth's (2012) on the genes' scores,

    z = sum of the remaining scores / sqrt(n * (1 + (n - 1) * correlation)),

where n genes remain. Each set's correlation is the one at which the whole set gets the method's own
p-value. So the test starts from what the method said, and is as strict as the method was.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from enrichbench.model import Bools, Floats, Ints
from enrichbench.workflows.analysis.changes import GeneChanges

# A set with fewer genes left is too small to stand alone.
FEWEST_GENES = 5
# A set that barely passed the cut fails it after losing any gene. It is explained only if it has
# lost this share of its evidence, so that it does not join a finding that it hardly touches.
LEAST_LOSS = 0.25
# Below this z the genes' scores do not show why a set was called, as with a network method.
LEAST_SHOWN_Z = 1.0
# A set is strong if its z is at least this share of the head's: about half the log of its p-value.
STRONG_SHARE = 0.7
# A finding rests on a few genes if so few hold half the evidence of most of so many sets.
MOST_CARRIERS, FEWEST_CARRIED = 5, 3


@dataclass(frozen=True)
class Finding:
    """One change. Sets are numbered by their place among the calls.

    Attributes
    ----------
    head
        The strongest set that earlier findings did not explain.
    explained
        The other sets of the finding.
    specific
        Of its strong sets, the one with the most evidence for each gene. It may be the head.
    genes
        The head's genes that are in no earlier finding.
    carriers
        The few genes, such as those of ubiquitin, on which most of its sets rest; usually none.
    """

    head: int
    explained: Ints
    specific: int
    genes: Ints
    carriers: Ints


class Calls:
    """The called sets, with the evidence that each of their genes gives.

    Parameters
    ----------
    members
        The called sets by genes, with -1 for a member that counts the other way.
    ways
        1 for each set that went up, -1 for each that went down, and otherwise 0.
    p
        The p-values at which they were called.
    genes
        The contrast's genes.
    listed
        The list of genes that the method tested, if it tested one.
    """

    def __init__(
        self,
        members: sparse.csr_array,
        ways: Ints,
        p: Floats,
        genes: GeneChanges,
        listed: Bools | None,
    ) -> None:
        self._ways, self._starts = ways, members.indptr
        self._sizes, self._z = np.diff(members.indptr), _z_of(p)
        # These arrays have an entry for each member of each set.
        self._genes, self._sets = members.indices, np.repeat(np.arange(len(p)), self._sizes)
        self._pull = ways[self._sets] * members.data
        self._evidence = self._evidence_of(genes, listed)
        self._totals = self._sums(self._evidence)
        self._plain_z = self._totals / np.sqrt(self._sizes)
        entries = sparse.csr_array(
            (np.arange(members.nnz), members.indices, members.indptr), members.shape
        )
        self._entries_by_gene = entries.T.tocsr()

    def _evidence_of(self, genes: GeneChanges, listed: Bools | None) -> Floats:
        """Each member's standardised score, of the kind that shows its set's change best."""
        evidence = _standardised(genes.surprise if listed is None else listed * 1.0)[self._genes]
        if listed is None:
            signed = self._pull * _standardised(genes.scores)[self._genes]
            better = (self._ways != 0) & (self._sums(signed) > self._sums(evidence))
            evidence = np.where(better[self._sets], signed, evidence)
        shown = self._sums(evidence) >= LEAST_SHOWN_Z * np.sqrt(self._sizes)
        # Where the scores show nothing, every member is taken to count alike.
        return np.where(shown[self._sets], evidence, 1.0)

    def _sums(self, values: Floats | None, entries: Ints | slice = slice(None)) -> Floats:
        """For each set, the sum of `values` over these entries; without values, their number."""
        weights = None if values is None else values[entries]
        return np.bincount(self._sets[entries], weights, len(self._sizes)) * 1.0

    def _tested_again(self, sums: Floats, counts: Floats) -> Floats:
        """The z of each set, with only `counts` genes left whose evidence adds up to `sums`."""
        correlation = ((self._plain_z / self._z) ** 2 - 1) / np.maximum(self._sizes - 1, 1)
        variance = np.maximum(counts, 1) * (1 + np.maximum(counts - 1, 0) * correlation)
        return np.where(
            counts < self._sizes, np.minimum(sums / np.sqrt(variance), self._z), self._z
        )

    def findings(self, cut: float) -> list[Finding]:
        """The findings, strongest first. A set passes if its p-value is at most `cut`."""
        sums, counts, z = self._totals.copy(), self._sizes * 1.0, self._z
        is_open, present = np.ones(len(z), bool), np.ones(len(self._genes), bool)
        finding_of, largest_loss = np.zeros(len(z), int), np.zeros(len(z))
        heads: list[int] = []
        while is_open.any():
            # Permutation p-values tie at their floor, where the genes' scores decide.
            best = np.flatnonzero(is_open & (z == z[is_open].max()))
            head = int(best[np.argmax(sums[best] / np.sqrt(np.maximum(counts[best], 1)))])
            is_open[head], finding_of[head] = False, len(heads)
            removed = self._shared_with(head)
            removed = removed[present[removed] & is_open[self._sets[removed]]]
            present[removed] = False
            loss = self._sums(self._evidence, removed)
            sums, counts = sums - loss, counts - self._sums(None, removed)
            costliest = loss > largest_loss
            finding_of[costliest], largest_loss[costliest] = len(heads), loss[costliest]
            heads.append(head)
            z = self._tested_again(sums, counts)
            fails = (z < _z_of(cut)) | (counts < FEWEST_GENES)
            is_open &= ~(fails & (sums <= (1 - LEAST_LOSS) * self._totals))
        shares = largest_loss / self._totals
        return [
            self._described(head, np.flatnonzero(finding_of == number), present, shares)
            for number, head in enumerate(heads)
        ]

    def _entries_of(self, index: int) -> Ints:
        return np.arange(self._starts[index], self._starts[index + 1])

    def _shared_with(self, head: int) -> Ints:
        """The entries of all sets for the head's genes, unless they go the opposite way.

        A rise cannot explain a fall, so a lowered set within a broad raised one stays apart.
        """
        own = self._entries_of(head)
        shared = self._entries_by_gene[self._genes[own]]
        pull = np.repeat(self._pull[own], np.diff(shared.indptr))
        return shared.data[self._pull[shared.data] * pull >= 0]

    def _described(self, head: int, sets: Ints, present: Bools, shares: Floats) -> Finding:
        """`shares` has the share of each set's evidence that its finding took from it."""
        explained, own = sets[sets != head], self._entries_of(head)
        own = own[present[own]]
        alike = (self._ways[explained] == self._ways[head]) | (self._ways[head] == 0)
        strong = self._z[explained] >= STRONG_SHARE * self._z[head]
        candidates = np.append(head, explained[alike & strong & (shares[explained] >= 0.5)])
        specific = candidates[np.argmax(self._totals[candidates] / self._sizes[candidates])]
        genes = self._genes[own]
        return Finding(head, explained, int(specific), genes, self._carriers(sets, genes))

    def _carriers(self, sets: Ints, genes: Ints) -> Ints:
        """The few of `genes` that hold half the evidence of most of the sets; usually none."""
        if len(sets) < FEWEST_CARRIED:
            return genes[:0]
        entries = np.concatenate([self._entries_of(index) for index in sets])
        shares = self._evidence[entries] / self._totals[self._sets[entries]]
        width = self._entries_by_gene.shape[0]
        carried = np.bincount(self._genes[entries], shares, width)[genes]
        order = np.argsort(-carried, kind="stable")[: MOST_CARRIERS + 1]
        # Genes that nearly always come together, as ubiquitin's four do, are named together.
        leaders = genes[order[carried[order] >= carried.max(initial=0) / 2]]
        held = self._sums(self._evidence, entries[np.isin(self._genes[entries], leaders)])
        most = np.mean(held[sets] >= self._totals[sets] / 2) > 0.5
        return leaders if most and len(leaders) <= MOST_CARRIERS else genes[:0]


def _z_of(p: Floats | float) -> Floats:
    return -special.ndtri(np.maximum(p, np.finfo(float).tiny) / 2)


def _standardised(values: Floats) -> Floats:
    return (values - values.mean()) / (values.std() or 1)
