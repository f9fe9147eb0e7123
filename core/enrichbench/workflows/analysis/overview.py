"""The dataset itself: what was read, each gene's change, and where each sample lies."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pandas as pd

from enrichbench.io.contrast_data import ContrastData
from enrichbench.model import Bools, Dataset, Genes, GeneSets, GivenStatistics, Ids, Ints, Knowledge
from enrichbench.registry.contestants import MethodConfig
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.components import principal_components
from enrichbench.stats.differential import DifferentialExpression, GeneStatistic
from enrichbench.stats.lists import WAYS, list_rule
from enrichbench.workflows.analysis.columns import Columns

COMPONENTS = 3
DRAWN_SETS, DRAWN_GENES, DRAWN_SAMPLES = 12, 30, 120


class Overview:
    """The tables of one contrast that depend on no method.

    `statistic` is the test of each gene, and `symbols` has the symbol of each.
    """

    def __init__(self, contrast: ContrastData, statistic: GeneStatistic, symbols: Ids) -> None:
        self._symbols, self._ids = symbols, pd.Index(contrast.dataset.genes, dtype=object)
        self._contrast, self._statistic, data = contrast, statistic, contrast.dataset
        self._samples = data if isinstance(data, Dataset) else None
        self._differential = self._samples and DifferentialExpression(self._samples.matrix)

    @cached_property
    def genes(self) -> pd.DataFrame:
        """Each gene's effect, t, p and q, where the input has them; `listed` for a given list."""
        data = self._contrast.dataset
        found: Genes | GivenStatistics
        if isinstance(data, Dataset):
            assert self._differential
            found = self._differential.genes(self._statistic, data.design.tested)
        else:
            found = data
        table = pd.DataFrame({"gene": data.genes, "symbol": self._symbols})
        for name in ("effect", "t", "p"):
            table[name] = np.nan if (values := getattr(found, name)) is None else values
        table["q"] = benjamini_hochberg(table["p"].to_numpy())
        if self._contrast.changes is not None:
            table["effect"] = table["gene"].map(self._contrast.changes)
        if isinstance(data, GivenStatistics) and data.listed is not None:
            table["listed"] = data.listed
        return table

    def list_tested_by(self, config: MethodConfig) -> Bools | None:
        """Which genes are in the list that a method tested; None if it tested no list."""
        data = self._contrast.dataset
        if "de" not in config.method.required:
            return None
        if isinstance(data, Dataset):
            assert self._differential
            rule = list_rule(config.settings["list"])
            statistic = rule.statistic or config.settings.get("statistic", self._statistic)
            return rule.select(self._differential.genes(statistic, data.design.tested))
        way = WAYS.get(config.settings["list"].rpartition(":")[2])
        if way and data.listed is not None and data.t is not None:
            return data.listed & (way * data.t > 0)
        return data.listed

    @property
    def samples(self) -> pd.DataFrame:
        """Each sample's group, block and principal components, and their shares of the variance."""
        if not (data := self._samples) or not self._differential:
            parts = {f"pc{i + 1}{end}": float for i in range(COMPONENTS) for end in ("", "_share")}
            kinds = {"sample": object, "group": str, "label": object, "block": int, **parts}
            return pd.DataFrame(columns=list(kinds)).astype(kinds)
        tested, values = data.design.tested * 1.0, self._differential.expression
        if data.matrix.has_gaps:
            values = np.where(np.isnan(values), self._differential.level[:, None], values)
        scores, shares = principal_components(values, tested > tested.mean(), COMPONENTS)
        labels = self._contrast.groups
        groups = np.where(tested, "case", "control") if data.design.two_groups else labels
        table = pd.DataFrame(
            {"sample": data.samples, "group": groups, "label": labels, "block": data.design.blocks}
        )
        for i in range(COMPONENTS):
            table[f"pc{i + 1}"], table[f"pc{i + 1}_share"] = scores[:, i], shares[i]
        return table

    def values(self, gene_sets: list[str], members: Columns) -> Columns:
        """The expression of the strongest genes of the first `gene_sets`, for their heat maps."""
        if not (data := self._samples) or not self._differential:
            names = "gene_set", "gene", "sample", "label", "value"
            return dict.fromkeys(names, np.empty(0, dtype=object))
        drivers_first = np.argsort(~members["driver"], kind="stable")
        sets, genes = members["gene_set"][drivers_first], members["gene"][drivers_first]
        is_drawn = np.zeros(len(sets), dtype=bool)
        for name in list(dict.fromkeys(gene_sets))[:DRAWN_SETS]:
            is_drawn[np.flatnonzero(sets == name)[:DRAWN_GENES]] = True
        sets, genes, samples = sets[is_drawn], genes[is_drawn], self._drawn_samples
        rows = self._ids.get_indexer(pd.Index(genes, dtype=object))
        return {
            "gene_set": sets.repeat(len(samples)),
            "gene": genes.repeat(len(samples)),
            "sample": np.tile(data.samples[samples], len(genes)),
            "label": np.tile(np.array(self._contrast.groups, dtype=object)[samples], len(genes)),
            "value": self._differential.expression[np.ix_(rows, samples)].ravel(),
        }

    @cached_property
    def _drawn_samples(self) -> Ints:
        """Samples go by group, controls first and numbers in order; many are thinned evenly."""
        assert self._samples
        labels, design = pd.Series(self._contrast.groups), self._samples.design
        numbers = pd.to_numeric(labels, errors="coerce").fillna(0)
        cases = design.tested * design.two_groups
        order = np.lexsort((labels.to_numpy(str), np.asarray(numbers), cases))
        return order[np.unique(np.linspace(0, len(order) - 1, DRAWN_SAMPLES).round().astype(int))]

    def account(
        self, collections: Mapping[str, GeneSets], knowledge: Mapping[str, Knowledge]
    ) -> pd.DataFrame:
        """What was read, dropped and assumed, with a row for each item."""
        account, genes = self._contrast.log, self._contrast.dataset.genes
        in_sets = np.concatenate([sets.columns_among(self._ids) for sets in collections.values()])
        tested = sum(len(each.sets) for each in knowledge.values())
        items: dict[str, object] = {
            "comparison": account.facts["comparison"],
            **account.facts,
            "scale": account.facts.get("scale", "none: the statistics are given"),
            "genes read": account.read,
            "genes dropped": account.dropped.total(),
            **{f"dropped: {reason}": count for reason, count in account.dropped.items()},
            "genes in the background": len(genes),
            "genes in any set": np.count_nonzero(np.bincount(in_sets[in_sets >= 0])),
            "sets tested": tested,
            "sets not tested": sum(map(len, collections.values())) - tested,
        }
        for known in knowledge.values():
            for network in known.networks.values():
                items["network links"] = len(network.links)
                items["genes in the network"] = len(set(genes).intersection(network.genes))
            if known.topology:
                items["sets with a topology"] = len(
                    known.topology.pathways.keys() & known.sets.names
                )
        return pd.DataFrame({"item": list(items), "value": [str(each) for each in items.values()]})
