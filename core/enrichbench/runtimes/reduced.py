"""A method that is given less than the dataset has, as in `NAME[input=table]`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from enrichbench.base.errors import Skip
from enrichbench.model import Case, GivenStatistics
from enrichbench.model.input_kinds import InputKind
from enrichbench.needs.inputs import Inputs
from enrichbench.protocols.blinding import nameless_statistics


def reduced(batch: Iterable[Inputs], kind: InputKind) -> Iterator[Inputs]:
    """The same cases as an analyst with only a table of results, or only a gene list, has them.

    The table has the moderated t, and the list is its top 500 genes, unless the method's settings
    `statistic` and `list` say otherwise. With `matrix`, the cases stay as they are.
    """
    for inputs in batch:
        if kind == "matrix":
            yield inputs
            continue
        for _, run in groupby(inputs.cases, key=_labelling):
            cases = list(run)
            settings = {"list": "top", **inputs.settings}
            data = _reduced_data(replace(inputs, cases=cases[:1], settings=settings), kind)
            yield replace(inputs, cases=[replace(x, data=data, relabelling=None) for x in cases])


def _labelling(case: Case) -> bytes:
    return b"" if isinstance(case.data, GivenStatistics) else case.labels.tobytes()


def _reduced_data(inputs: Inputs, kind: InputKind) -> GivenStatistics:
    """What is left of the data of a single case."""
    n_genes = len(inputs.cases[0].gene_map.positions)
    if kind == "list":
        return nameless_statistics(n_genes, listed=inputs.de[0])
    if given := inputs.given:
        if given.effect is None and given.t is None and given.p is None:
            raise Skip("it is to be given a table of results, and this dataset is only a gene list")
        return given
    genes = inputs.genes
    return nameless_statistics(
        n_genes,
        effect=genes.effect[0],
        t=genes.t[0],
        p=genes.p[0],
        listed=inputs.de[0],
        level=inputs.differential.level,
    )
