"""Ids that miss another file's by their spelling alone."""

import re
from collections import Counter
from collections.abc import Callable, Set

from enrichbench.base.errors import counted, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.model import Ids
from enrichbench.model.arrays import as_ids

_VERSION = re.compile(r"\.\d+$")


def _unpunctuated(gene: str) -> str:
    bare = gene[1:] if gene[:1] == "X" and gene[1:2].isdecimal() else gene
    return bare if bare.isalnum() else re.sub(r"[\W_]", ".", bare)


def _folded(gene: str) -> str:
    # In flies, dl and Dl are two genes.
    return _unpunctuated(gene).casefold() if len(gene) > 2 else gene


def respelt(genes: Ids, known: Set[str], sources: tuple[str, str], log: ImportLog) -> Ids:
    """Each id as `known` spells it, where just one of those is the same but for its spelling."""
    missing = {gene for gene in genes if gene and gene not in known and not gene.isdigit()}
    if not missing:
        return genes
    named, found = [gene for gene in known if not gene.isdigit()], dict[str, str]()

    def alike(ours: Callable[[str], str], theirs: Callable[[str], str]) -> dict[str, str]:
        keys = dict(zip(named, map(theirs, named), strict=True))
        uses = Counter(keys.values())
        single = {key: gene for gene, key in keys.items() if uses[key] == 1}
        return {x: single[key] for x in missing - found.keys() if (key := ours(x)) in single}

    def accept(pairs: dict[str, str], difference: str) -> None:
        if pairs:
            found.update(pairs)
            text = f"{counted(len(pairs), 'id')} matched to {sources[1]} ignoring {difference}"
            examples = (f"{gene} is {pairs[gene]}" for gene in sorted(pairs))
            log.notice(sources[0], f"{text}: {listing(examples, 3)}")

    accept(alike(_unpunctuated, _unpunctuated), "the kind of punctuation")
    accept(alike(_folded, _folded), "letter case")
    # In worms a number after a dot tells genes apart, so it is a version only if most have one.
    exact = len(known & set(genes))
    for keys in ((str, _bare), (_bare, str)):
        if len(pairs := alike(*keys)) > exact:
            accept(pairs, "the version after a dot")
    return as_ids(found.get(gene, gene) for gene in genes) if found else genes


def _bare(gene: str) -> str:
    return _VERSION.sub("", gene) if "." in gene else gene
