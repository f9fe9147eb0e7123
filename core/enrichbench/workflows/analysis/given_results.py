"""The contrasts of results that were made elsewhere: tables, rankings and lists of genes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.contrast_data import DATASET_ID, ContrastData
from enrichbench.io.gene_ids.ids import usable_ids
from enrichbench.io.gene_ids.typical import TYPICAL
from enrichbench.io.gene_results.filtering import filtering
from enrichbench.io.gene_results.lists import distinct_ids, list_results
from enrichbench.io.gene_results.statistics import GeneResults, given_statistics
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.values import Rename
from enrichbench.model import GivenStatistics

# A table that has this share of the background's genes is whole, whatever it looks like.
WHOLE_SHARE = 0.99
REMEDY = "give all the genes that could have been listed with --background"
LAST_RESORT = (
    f"If those are lost, --background {TYPICAL} stands in for them in human and mouse, but may "
    "take the list's tissue for a finding"
)


@dataclass(frozen=True)
class Background:
    """All the genes that were measured, or a guess at them, and what messages call them."""

    genes: list[str]
    source: str
    is_typical: bool = False


def result_contrasts(
    comparisons: Mapping[str, GeneResults],
    background: Background | None,
    rename: Rename,
    log: ImportLog,
) -> list[ContrastData]:
    """A contrast for each comparison. A table that was filtered can serve only as a list."""
    contrasts: list[ContrastData] = []
    for label, results in comparisons.items():
        own_log, changes = log.branch(), None
        if results.is_list or _is_filtered(results, background, own_log):
            if background is None:
                raise EnrichbenchError(
                    f"{results.source}: a gene list needs its background; {REMEDY}. {LAST_RESORT}"
                )
            listed = results.table[results.table.get("listed", slice(None))]
            changes = _changes_by_gene(listed, rename)
            sources = ": ".join(filter(None, [results.source, label])), background.source
            results = list_results(listed["gene"], background.genes, sources, own_log)
            if background.is_typical:
                own_log.facts["background"] = TYPICAL
                log.notice(background.source, "it is a guess, so q-values promise no error rate")
        elif background and background.is_typical:
            raise not_a_list(results.source)
        dataset = given_statistics(DATASET_ID, results, rename, own_log)
        if contrasts and np.array_equal(dataset.genes, contrasts[-1].dataset.genes):
            # Sets and symbols are looked up once for contrasts that share their array of genes.
            dataset = replace(dataset, genes=contrasts[-1].dataset.genes)
        name = label or f"the {_kind(dataset)}"
        contrasts.append(ContrastData(name, ("up", "down"), dataset, own_log, changes=changes))
    return contrasts


def _kind(given: GivenStatistics) -> str:
    """A table with only adjusted p-values has no `p`, but they say which genes are listed."""
    if given.p is not None or (given.t is not None and given.listed is not None):
        return "table"
    return "ranking" if given.t is not None else "list"


def not_a_list(source: str) -> EnrichbenchError:
    """The refusal to replace data's own background with the typical one."""
    return EnrichbenchError(
        f"{source}: it was read as all the genes that were measured, which are a better background "
        f"than the typical one; leave out --background {TYPICAL}, or give only the list"
    )


def _is_filtered(results: GeneResults, background: Background | None, log: ImportLog) -> bool:
    source = results.source
    if not (sign := filtering(results)):
        return False
    if background is None:
        raise EnrichbenchError(
            f"{source}: {sign}, so the table looks filtered and gives no background. Use the whole "
            f"table, or {REMEDY}. If it is whole, give the table itself as the background. "
            f"{LAST_RESORT}"
        )
    shared = set(distinct_ids(results.table["gene"], source, ImportLog())) & set(background.genes)
    if len(shared) >= WHOLE_SHARE * len(background.genes):
        log.notice(source, f"{sign}, but it has the background's genes, so it was used as it is")
        return False
    # Each cluster of a table of markers shows its own sign of it, and one notice is enough.
    verdict = "so the table looks filtered, and is used only as a gene list"
    if not any(notice.endswith(verdict) for notice in log.notices):
        log.notice(source, f"{sign}, {verdict}")
    return True


def _changes_by_gene(listed: pd.DataFrame, rename: Rename) -> pd.Series | None:
    """The fold changes of a list's genes, if it has any. They are shown, but not tested."""
    if "effect" not in listed:
        return None
    genes = rename(usable_ids(listed["gene"], "", ImportLog()), ImportLog())
    return listed["effect"].groupby(genes).mean()
