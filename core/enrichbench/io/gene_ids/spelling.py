"""Matching ids that miss another file's by their spelling alone."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Set

import numpy as np

from enrichbench.base.errors import counted, listing
from enrichbench.io.gene_ids.table import Translation
from enrichbench.io.import_log import ImportLog
from enrichbench.model import Ids
from enrichbench.model.arrays import as_ids

# The forms of an id under which it is looked up.
Keys = Callable[[str], Iterable[str]]

_VERSION = re.compile(r"\.\d+$")
# What joins an id to another id or to a prefix: `MSTRG.1|ACTB`, `ACTB (60)`, `hsa:60`, `gene-ACTB`.
# A hyphen or a bracket alone does not, as HOXA10-AS and Su(H) are other genes than HOXA10 and H.
_JOINT = re.compile(r"\s+\(|\)$|///|[|:;,\s]|^gene-")
# An underscore joins too, as in `hg19_ACTB`, if this much is joined on: C4B_2 is not C4B.
SHORTEST_UNDERSCORED = 4
UNIQUE_STEM_SHARE = 0.95


def respell(
    genes: Ids, known: Set[str], sources: tuple[str, str], log: ImportLog, are_members: bool
) -> Translation:
    """Each id as `known` spells it, where just one of those is the same but for its spelling.

    Other ids are returned as they are. `sources` are the names of the two files. The members of
    sets are matched more freely than rows of data, where two ids that became one would be merged.
    """
    missing = {gene for gene in genes if gene and gene not in known}
    found: dict[str, str] = {}
    ambiguous: set[str] = set()

    def match(
        difference: str, ours: Keys, theirs: Keys, among: Collection[str], least: int
    ) -> None:
        if not missing or not among:
            return
        candidates = _candidates(missing, ours, among, theirs)
        pairs = {gene: ids.pop() for gene, ids in candidates.items() if len(ids) == 1}
        ambiguous.update(candidates.keys() - pairs.keys())
        if len(pairs) >= least:
            found.update(pairs)
            missing.difference_update(pairs)
            text = f"{counted(len(pairs), 'id')} matched to {sources[1]} ignoring {difference}"
            examples = (f"{gene} is {pairs[gene]}" for gene in sorted(pairs))
            log.notice(sources[0], f"{text}: {listing(examples, 3)}")

    punctuated = [gene for gene in known if not gene.isalnum()]
    alike = _alike_but_for_punctuation_or_case(missing, known, punctuated)
    match("the kind of punctuation", _unpunctuated, _unpunctuated, alike, 1)
    match("letter case", _folded, _folded, alike, 1)
    # For rows of data, a looser match has to explain more ids than match exactly.
    least = 1 if are_members else len(known & set(genes)) + 1
    for difference, parts in (("the version after a dot", _stem), ("a joined id", _parts)):
        match(difference, _whole, parts, punctuated, least)
        wanted = {part for gene in missing if not gene.isalnum() for part in parts(gene)}
        match(difference, parts, _whole, known & wanted, least)
    if _have_versions(punctuated, len(known)) and _have_versions(set(genes), len(set(genes))):
        match("the version after a dot", _stem, _stem, punctuated, 1)

    ambiguous &= missing
    respelt = as_ids(found.get(gene, gene) for gene in genes) if found else genes
    return Translation(respelt, np.array([gene in ambiguous for gene in genes], dtype=bool))


def _alike_but_for_punctuation_or_case(
    genes: Iterable[str], known: Iterable[str], punctuated: Iterable[str]
) -> set[str]:
    """A superset of the known ids that are so, found quickly to spare a full search of them all."""
    keys = {key.casefold() for gene in genes for key in _unpunctuated(gene)}
    if not keys:
        return set()
    return {gene for gene in known if gene.casefold() in keys or gene[:1] == "X"}.union(punctuated)


def _candidates(
    genes: Iterable[str], ours: Keys, known: Iterable[str], theirs: Keys
) -> dict[str, set[str]]:
    """For each gene that has any, the known ids with which it shares a key."""
    genes_by_key = defaultdict(list)
    for gene in genes:
        for key in ours(gene):
            genes_by_key[key].append(gene)
    candidates: dict[str, set[str]] = defaultdict(set)
    for other in known:
        for key in theirs(other):
            for gene in genes_by_key.get(key, ()):
                # A second candidate already makes the gene ambiguous.
                if len(candidates[gene]) < 2:
                    candidates[gene].add(other)
    return candidates


def _whole(gene: str) -> tuple[str]:
    return (gene,)


def _unpunctuated(gene: str) -> tuple[str, ...]:
    """The id without what R's make.names changes: punctuation, and an X before a digit."""
    if gene.isdigit():
        return ()
    bare = gene[1:] if gene[:1] == "X" and gene[1:2].isdecimal() else gene
    return (bare if bare.isalnum() else re.sub(r"[\W_]", ".", bare),)


def _folded(gene: str) -> Iterable[str]:
    # In flies, dl and Dl are two genes.
    return map(str.casefold, _unpunctuated(gene)) if len(gene) > 2 else ()


def _stem(gene: str) -> tuple[str, ...]:
    version = _VERSION.search(gene)
    return (gene[: version.start()],) if version else ()


def _parts(gene: str) -> list[str]:
    """The ids that a compound id may be made of."""
    parts = _JOINT.split(gene)
    if len(parts) > 1:
        return [part for part in parts if part]
    first, *others = gene.split("_")
    ends = (first, others[-1]) if others else ()
    return [end for end in ends if end and len(gene) - len(end) > SHORTEST_UNDERSCORED]


def _have_versions(genes: Collection[str], total: int) -> bool:
    """Whether a number after a dot is a version in a file of `total` ids, which include these.

    In worms it tells the genes of one clone apart, so that many ids have the same stem.
    """
    stems = [stem for gene in genes for stem in _stem(gene)]
    return 2 * len(stems) > total and len(set(stems)) >= UNIQUE_STEM_SHARE * len(stems)
