"""PathNet: a gene's own evidence, and that of its targets in all pathways together."""

from typing import Annotated, NamedTuple

import numpy as np
import pydantic
from scipy import sparse

from enrichbench.model import (
    Bools,
    Floats,
    Genes,
    GeneSets,
    Ids,
    Ints,
    Result,
    Seeds,
    Sets,
    Topology,
    as_ids,
)
from enrichbench.registry import Draws, method, prepared
from enrichbench.stats.kernels import kernel
from enrichbench.stats.tails import hypergeometric_upper
from enrichbench.stats.tally import Counting
from enrichbench_methods.topology import graphs
from enrichbench_methods.topology.evidence import fisher_combination, samples, tie_margin


class Pooled(NamedTuple):
    """All pathways as one graph. `links` is sources by targets, and `members` sets by genes."""

    genes: Ids
    links: sparse.csr_array
    members: sparse.csr_array
    untested: dict[str, Bools]


@method(
    family="topology",
    null="competitive",
    citation="Dutta et al. 2012",
    departures="A gene's observed sum counts among the null's; `counting=original` leaves it out. "
    "Genes with as many targets share their null draws. The pooled graph is that of the tested "
    "pathways in the suite's KGML, not the one of PathNetData.",
    agreement="Pathway sizes and p-values on direct evidence equal PathNet 1.38.0 to 1e-6. Genes' "
    "indirect p-values agree within Monte Carlo error, and the original's give its pathway "
    "p-values to 1e-6.",
)
def pathnet(
    genes: Genes,
    sets: Sets,
    topology: Topology,
    seeds: Seeds,
    *,
    draws: Draws = 2000,
    threshold: Annotated[float, pydantic.Field(gt=0, lt=1)] = 0.05,
    indirect: bool = True,
    counting: Counting = "exact",
) -> Result:
    """Overlap with the genes that are significant once their targets' evidence is added.

    All pathways' edges form one graph, in which binding goes both ways. A gene's indirect
    evidence is the sum of -log10 p over its measured targets, compared with sums over as many
    random measured genes. Fisher's method combines it with the gene's own p-value. The pathway's
    p-value is the hypergeometric tail of its genes below `threshold`, which the statistic counts,
    among the graph's measured genes. `indirect=false` uses the genes' own p-values alone.
    """
    graph = pooled(topology, sets.whole)
    p, overlap = np.ones(sets.shape), np.zeros(sets.shape)
    sizes = np.zeros(sets.shape)
    for collection in sets.collections:
        rows = collection.gene_map.rows_of(graph.genes)
        measured = np.flatnonzero(rows >= 0)
        links, members = graph.links[measured][:, measured], graph.members[:, measured]
        rows, sizes[collection.cases] = rows[measured], members.sum(axis=1)
        for case in collection.cases:
            gene_p = genes.p[case, rows]
            if indirect:
                of_targets = indirect_p(links, genes.p[case], rows, seeds[case], draws, counting)
                combined = fisher_combination(gene_p, of_targets)
                gene_p = np.where(np.isnan(of_targets), gene_p, combined)
            overlap[case], p[case] = enrichment(members, gene_p < threshold)
    return Result(p, overlap, graph.untested | {graphs.UNMEASURED: sizes == 0})


@prepared
def pooled(topology: Topology, sets: GeneSets) -> Pooled:
    pairs: set[graphs.Pair] = set()
    endpoints: dict[str, set[str]] = {name: set() for name in sets.names}
    reasons = {}
    for index, name in enumerate(sets.names):
        try:
            edges = graphs.gene_edges(graphs.diagram(topology, name))
        except graphs.Unusable as reason:
            reasons[index] = str(reason)
            continue
        for (source, target), relation in edges.items():
            endpoints[name] |= {source, target}
            if source != target:
                pairs.add((source, target))
                if "binding/association" in relation.subtypes:
                    pairs.add((target, source))
    drawn = GeneSets.of(endpoints)
    ends = np.searchsorted(drawn.genes, as_ids(end for pair in sorted(pairs) for end in pair))
    shape = (len(drawn.genes),) * 2
    links = sparse.csr_array((np.ones(len(pairs)), (ends[::2], ends[1::2])), shape=shape)
    return Pooled(drawn.genes, links, drawn.membership, graphs.masks(reasons, sets.names))


def indirect_p(
    links: sparse.csr_array, p: Floats, rows: Ints, seed: int, draws: int, counting: Counting
) -> Floats:
    """The tail of each graph gene's summed target evidence; NaN for a gene without targets.

    The null of a sum depends only on its number of terms, so the running sums of one sample of
    all the measured genes serve every gene.
    """
    evidence = -np.log10(np.maximum(p, np.finfo(float).tiny))
    degrees = np.diff(links.indptr)
    drawn = samples(seed, 0, len(p), int(degrees.max(initial=0)), draws)
    extreme = _count_as_large(links @ evidence[rows], degrees, _running_sums(evidence, drawn))
    exact = counting == "exact"
    tail = (extreme + 1) / (draws + 1) if exact else np.maximum(extreme, 1) / draws
    return np.where(degrees > 0, tail, np.nan)


def enrichment(members: sparse.csr_array, significant: Bools) -> tuple[Floats, Floats]:
    """Each pathway's significant genes and their tail, which is 1 if the graph has under two."""
    overlap, found = members @ significant, significant.sum()
    tail = hypergeometric_upper(overlap, len(significant), np.diff(members.indptr), found)
    return overlap, np.where(found < 2, 1.0, tail)


@kernel
def _running_sums(evidence: Floats, drawn: Ints) -> Floats:
    """Row d has the sum of each draw's first d genes."""
    sums = np.zeros((drawn.shape[1] + 1, len(drawn)))
    for draw in range(len(drawn)):
        for i in range(drawn.shape[1]):
            sums[i + 1, draw] = sums[i, draw] + evidence[drawn[draw, i]]
    return sums


@kernel
def _count_as_large(observed: Floats, degrees: Ints, sums: Floats) -> Floats:
    counts = np.zeros(len(observed))
    for gene in range(len(observed)):
        if degrees[gene]:
            null, bound = sums[degrees[gene]], observed[gene] - tie_margin(observed[gene])
            count = 0
            for draw in range(len(null)):
                count += null[draw] >= bound
            counts[gene] = count
    return counts
