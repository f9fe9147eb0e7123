"""Rules that turn gene statistics into a list of differentially expressed genes."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from enrichbench.model import Bools, Floats, Genes
from enrichbench.model.case import GeneStatistic
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.ranks import round_significant

WAYS = {"up": 1, "down": -1}


class ListRule(NamedTuple):
    """A way to pick genes. `statistic` is set where the rule is defined on one gene statistic."""

    select: Callable[[Genes], Bools]
    statistic: GeneStatistic | None = None


def list_rule(text: str) -> ListRule:
    """The rule named `top`, `top:N`, `q:CUT`, `buzzao` or `nguyen`.

    With `:up` or `:down` after it, only those of its genes that go that way are listed.
    """
    base, _, way = text.rpartition(":")
    if way in WAYS and not base.endswith(tuple(WAYS)):
        rule = list_rule(base)
        return rule._replace(select=lambda genes: rule.select(genes) & (WAYS[way] * genes.t > 0))
    if text == "top":
        return ListRule(lambda genes: _top(min(500, len(genes.t) // 10), genes))
    if text == "buzzao":
        return ListRule(_buzzao)
    if text == "nguyen":
        return ListRule(_nguyen, "welch")
    if match := re.fullmatch(r"top:([1-9]\d*)", text):
        return ListRule(partial(_top, int(match[1])))
    if (match := re.fullmatch(r"q:(0?\.\d+|[1-9]e-\d+)", text)) and float(match[1]) > 0:
        cut = float(match[1])
        return ListRule(lambda genes: benjamini_hochberg(genes.p) < cut)
    raise ValueError(
        f"unknown list rule {text!r}; use top, top:N, q:CUT (such as q:0.05), buzzao or nguyen, "
        "and after any of them :up or :down"
    )


def _largest(count: int, scores: Floats, eligible: Bools) -> Bools:
    """The eligible genes with the `count` largest scores; ties go to the earlier row."""
    candidates = np.flatnonzero(eligible)
    order = np.argsort(-round_significant(scores[candidates]), kind="stable")
    chosen = np.zeros(len(scores), dtype=bool)
    chosen[candidates[order[:count]]] = True
    return chosen


def _top(count: int, genes: Genes) -> Bools:
    """The `count` genes with the smallest p-values, among those that changed at all."""
    last = min(count, len(genes.p) - 1)
    # Only the genes up to the cut, and those that tie with it by rounding, need to be sorted.
    candidates = genes.p <= np.partition(genes.p, last)[last] * (1 + 1e-9)
    return _largest(count, -np.log(np.maximum(genes.p, 1e-300)), candidates & (genes.t != 0))


def _buzzao(genes: Genes) -> Bools:
    """Buzzao 2024's rule: up to 500 genes at q < 0.1, or at q < 0.2 if that gives under 15."""
    q = benjamini_hochberg(genes.p)
    cut = 0.1 if np.sum(q < 0.1) >= 15 else 0.2
    return _largest(500, np.abs(genes.t), q < cut)


def _nguyen(genes: Genes) -> Bools:
    """Nguyen 2019's rule: up to 400 genes with p < 0.05, by absolute fold change."""
    return _largest(400, np.abs(genes.effect), genes.p < 0.05)
