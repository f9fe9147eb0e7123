"""The tables of an analysis, from each method's answers."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from enrichbench.io.gene_ids.typical import TYPICAL
from enrichbench.model import ALPHA, GeneSets
from enrichbench.stats.differential import GeneStatistic
from enrichbench.workflows.analysis.answers import Answers
from enrichbench.workflows.analysis.cautions import cautions, limit_of
from enrichbench.workflows.analysis.changes import GeneChanges, SetChanges
from enrichbench.workflows.analysis.collections import Sizes, size_faults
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
    parts = defaultdict(list)

    def add(tables: dict[str, pd.DataFrame], **keys: str) -> None:
        for name, table in tables.items():
            keyed = table.copy(deep=False)
            for place, (key, value) in enumerate(keys.items()):
                keyed.insert(place, key, value)
            parts[name].append(keyed)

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
        add(of_contrast, contrast=contrast.label)
        for answers in answered:
            if answers.contrast is contrast:
                results = _method_results(read, answers, overview, genes, sizes, alpha)
                tables = _of_collection(answers, results, overview)
                add(tables, contrast=contrast.label, collection=answers.collection)
                read.notices.extend(cautions(answers, tables["methods"], alpha))
    for name, known in read.knowledge.items():
        add({"set_genes": _set_genes(known.sets)}, collection=name)
    # An empty part would change the types of the columns.
    return {
        name: pd.concat([x for x in own if len(x)] or own[:1], ignore_index=True)
        for name, own in parts.items()
    }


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


def _of_collection(
    answers: Answers, results: list[MethodResults], overview: Overview
) -> dict[str, pd.DataFrame]:
    """The tables of one contrast and collection. Findings are those of the recommended method."""
    methods = answers.compared(pd.concat(each.table for each in results))
    methods["limit"] = [limit_of(x.answer, answers.contrast.dataset, x.alpha) for x in results]
    if answers.contrast.log.facts.get("background") == TYPICAL:
        # Shuffling ids within a guessed background cannot show the errors that come of the guess.
        methods[methods.filter(like="fpr_").columns] = np.nan
    # If no method ran, none is recommended, and the first gives the empty tables.
    chosen = results[int(methods["recommended"].argmax())]
    findings, members = chosen.findings(), chosen.members()
    ranked = chosen.ranked([each for each in results if each is not chosen])
    drawn = [*findings["gene_set"], *ranked["gene_set"].head(DRAWN_SETS)]
    return {
        "results": pd.concat(x.with_findings if x is chosen else x.table for x in results),
        "findings": findings,
        "ranked": ranked,
        "methods": methods,
        "members": members,
        "values": overview.values(drawn, members),
    }


def _set_genes(sets: GeneSets) -> pd.DataFrame:
    """Each set's genes as one text, with tabs between them: a row for each would be far slower."""
    genes = ["\t".join(each) for each in sets.as_dict().values()]
    return pd.DataFrame({"gene_set": sets.names, "genes": genes})
