"""Sets that lose much of themselves to ids that nearly match the data's.

A collection may match well overall while one set, pasted from an old paper, does not. So each set
is judged on its own, and what is done to it does not depend on the other sets.
"""

import numpy as np
import pandas as pd

from enrichbench.base.errors import counted, listing
from enrichbench.io.gene_ids.kinds import kind_of_id
from enrichbench.io.gene_ids.species import Naming, naming_of
from enrichbench.io.gene_ids.table import Translation
from enrichbench.io.import_log import ImportLog
from enrichbench.model import Bools, GeneSets, Ids, group_positions

# A set loses much if at least this many, and this share, of its measured members are near misses.
FEWEST_MISSED, LEAST_MISSED_SHARE = 3, 0.25


def renamed_sets(
    sets: GeneSets, matched: Translation, measured: Ids, sources: tuple[str, str], log: ImportLog
) -> GeneSets:
    """The sets under the `matched` ids of their genes, with the near misses dealt with.

    A set that loses much to other names of measured genes, such as old symbols or another kind of
    id, gets those genes. One that loses much to ambiguous ids is named, and so are members that
    seem to be no genes at all. `sources` are what messages call the sets and the data.
    """
    known = set(measured)
    found = np.array([gene in known for gene in matched.ids], dtype=bool)
    if names := _losing(sets, matched.ambiguous, found):
        log.notice(
            sources[0],
            f"{counted(len(names), 'set')} lost many members that each fit several ids of "
            f"{sources[1]}, such as {_example(sets, names, matched.ambiguous)}: {listing(names)}",
        )
    # An id that a table translated was understood, and its gene was merely not measured.
    as_written = matched.ids == sets.genes
    unmatched = ~found & (as_written | (matched.ids == ""))
    if all(map(str.isdigit, measured)):
        # A gene has only one Entrez id, so there is nothing to look up for those.
        unmatched &= [not gene.isdigit() for gene in sets.genes]
    synonyms = np.full(len(sets.genes), "", dtype=object)
    if unmatched.any() and (naming := naming_of(measured)):
        synonyms[unmatched] = _synonyms(sets.genes[unmatched], naming, measured)
        if len(strange := sets.genes[unmatched & as_written & (synonyms == "")]):
            text = f"neither in {sources[1]} nor among the known {naming}"
            log.notice(sources[0], f"{counted(len(strange), 'member')} {text}: {listing(strange)}")
        synonyms[unmatched] = [gene if gene in known else "" for gene in synonyms[unmatched]]
    names = _losing(sets, synonyms != "", found)
    if not names:
        return sets if matched.ids is sets.genes else sets.renamed(matched.ids)

    example = _example(sets, names, synonyms != "")
    log.notice(
        sources[0],
        f"in {counted(len(names), 'set')}, many members were matched to {sources[1]} by an old "
        f"symbol or another id of the same gene ({example} is "
        f"{synonyms[sets.genes == example][0]}): {listing(names)}",
    )
    # The members of those sets point into a second copy of the ids, which has the synonyms.
    ids = np.concatenate([matched.ids, np.where(synonyms == "", matched.ids, synonyms)])
    mended = np.repeat(pd.Index(sets.names).isin(names), sets.sizes)
    places = sets.membership.indices + len(sets.genes) * mended
    return GeneSets.numbered(
        sets.names, sets.titles, ids, sets.membership.indptr, places, sets.weights
    )


def _losing(sets: GeneSets, missed: Bools, found: Bools) -> list[str]:
    """The sets in which the `missed` genes are many beside the `found` ones."""
    if missed.sum() < FEWEST_MISSED:
        return []
    lost, kept = sets.membership @ missed, sets.membership @ found
    loses_much = lost >= np.maximum(FEWEST_MISSED, LEAST_MISSED_SHARE * (lost + kept))
    return list(sets.names[loses_much])


def _example(sets: GeneSets, names: list[str], missed: Bools) -> str:
    """One of the `missed` genes of the first of these sets."""
    members = sets.membership[np.flatnonzero(sets.names == names[0])].indices
    return str(sets.genes[members[missed[members]][0]])


def _synonyms(genes: Ids, naming: Naming, measured: Ids) -> Ids:
    """The id that each gene has, or would have, in the data. The genes may be of mixed kinds."""
    synonyms = np.full(len(genes), "", dtype=object)
    for places in group_positions([kind_of_id(gene) for gene in genes]):
        own = naming._replace(column=kind_of_id(genes[places[0]]))
        synonyms[places] = own.translate(genes[places], naming, measured)
    return synonyms
