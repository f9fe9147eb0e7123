"""The tables of an analysis, from each method's answers."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from enrichbench.io.gene_ids.typical import TYPICAL
from enrichbench.model import ALPHA, GeneSets, as_ids
from enrichbench.output.layouts import FINDINGS_COLUMNS
from enrichbench.stats.differential import GeneStatistic
from enrichbench.workflows.analysis.answers import Answers
from enrichbench.workflows.analysis.cautions import cautions, limit_of
from enrichbench.workflows.analysis.changes import GeneChanges, SetChanges
from enrichbench.workflows.analysis.collections import Sizes, size_faults
from enrichbench.workflows.analysis.columns import Columns, keyed, stacked
from enrichbench.workflows.analysis.overview import DRAWN_SETS, Overview
from enrichbench.workflows.analysis.reading import AnalysisInput
from enrichbench.workflows.analysis.results_table import MethodResults


def make_tables(
    read: AnalysisInput,
    answered: Sequence[Answers],
    statistic: GeneStatistic,
    sizes: Sizes,
    alpha: float = ALPHA,
) -> dict[str, pd.DataFrame]:
    """Every table but the cases, with a column for the contrast and, if it has one, collection.

    A set is called if its q is below `alpha`.
    What the reader should know of the p-values is added to the notices of `read`.
    """
    parts: dict[str, list[Columns]] = defaultdict(list)
    methods = []
    # The contrasts of one model share their array of genes, and looking up symbols takes time.
    backgrounds = {id(each.dataset.genes): each.dataset.genes for each in read.contrasts}
    symbols = {key: read.symbols(genes) for key, genes in backgrounds.items()}
    for contrast in read.contrasts:
        overview = Overview(contrast, statistic, symbols[id(contrast.dataset.genes)])
        genes, (up, down) = GeneChanges(overview.genes), contrast.meanings
        words = {"up": up, "down": down, "effect": genes.meaning_of_effect, "alpha": alpha}
        of_contrast = {
            "genes": overview.genes,
            "samples": overview.samples,
            "account": overview.account(read.collections, read.knowledge),
            "contrasts": pd.DataFrame([words]),
        }
        keys = {"contrast": contrast.label}
        for name, table in of_contrast.items():
            parts[name].append(keyed({str(x): table[x].to_numpy() for x in table}, keys))
        for answers in answered:
            if answers.contrast is contrast:
                own_keys = keys | {"collection": answers.collection}
                results = _method_results(read, answers, overview, genes, sizes, alpha)
                compared = _compared(answers, results)
                methods += [own_keys | row for row in compared]
                # If no method ran, none is recommended, and the first gives the empty tables.
                chosen = results[np.argmax([row["recommended"] for row in compared])]
                for each in results:
                    parts["results"].append(keyed(each.table(each is chosen), own_keys))
                for name, part in _of_recommended(chosen, results, overview).items():
                    parts[name].append(keyed(part, own_keys))
                read.notices.extend(cautions(answers, compared, alpha))
    for name, known in read.knowledge.items():
        parts["set_genes"].append(keyed(_set_genes(known.sets), {"collection": name}))
    # Each table's parts are freed before the next is made.
    tables = {name: stacked(parts.pop(name)) for name in list(parts)}
    for name in ("results", "ranked"):
        tables[name]["finding"] = tables[name]["finding"].astype("Int64")
    findings = tables["findings"].astype(FINDINGS_COLUMNS)
    return tables | {"findings": findings, "methods": pd.DataFrame(methods)}


def _method_results(
    read: AnalysisInput,
    answers: Answers,
    overview: Overview,
    genes: GeneChanges,
    sizes: Sizes,
    alpha: float,
) -> list[MethodResults]:
    sets, tested = read.collections[answers.collection], read.knowledge[answers.collection].sets
    places = pd.Index(tested.names, dtype=object).get_indexer(pd.Index(sets.names, dtype=object))
    changes = SetChanges(genes, sets)
    faults = size_faults(changes.sizes, sizes)
    results = []
    for answer in answers.by_method:
        listed = overview.list_tested_by(answer.config)
        if listed is not None:
            listed = listed[genes.table.index]
        elif genes.is_list:
            listed = genes.changed
        results.append(MethodResults(answer, sets, changes, places, faults, listed, alpha))
    return results


def _compared(answers: Answers, results: list[MethodResults]) -> list[dict[str, Any]]:
    """A row for each method: its error rates and power, and whether it is recommended."""
    rows = answers.compared({each.answer.config.label: each.n_tested for each in results})
    for row, each in zip(rows, results, strict=True):
        row["limit"] = limit_of(each.answer, answers.contrast.dataset, each.alpha)
        if answers.contrast.log.facts.get("background") == TYPICAL:
            # Shuffling ids within a guessed background cannot show the errors of the guess.
            row.update({name: np.nan for name in row if name.startswith("fpr_")})
    return rows


def _of_recommended(
    chosen: MethodResults, results: list[MethodResults], overview: Overview
) -> dict[str, Columns]:
    """The tables that only the `chosen` one of the methods' `results` goes into."""
    findings, members = chosen.findings(), chosen.members()
    ranked = chosen.ranked([each for each in results if each is not chosen])
    values = overview.values([*findings["gene_set"], *ranked["gene_set"][:DRAWN_SETS]], members)
    return {"findings": findings, "ranked": ranked, "members": members, "values": values}


def _set_genes(sets: GeneSets) -> Columns:
    """Each set's genes as one text, with tabs between them: a row for each would be far slower."""
    return {"gene_set": sets.names, "genes": as_ids(map("\t".join, sets.as_dict().values()))}
