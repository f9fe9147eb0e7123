"""The table of needs: what each requires, and its form per case and in a job folder.

In a batch, a need is the attribute of its name of `Inputs`.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from enrichbench.base.errors import Skip
from enrichbench.model import Floats, Ids, Knowledge
from enrichbench.needs.inputs import GENE_COLUMNS, Inputs

if TYPE_CHECKING:
    from enrichbench.registry.records import Method

Files: TypeAlias = Mapping[str, Mapping[str, Any]]
"""Tables of a job folder by the stem of their file name; each maps headings to columns."""

UNMEASURED = "none of its genes was measured"
NOTHING_OUTSIDE = "it holds every measured gene, so there is nothing to compare it with"


class Need(NamedTuple):
    """How one need reaches a method, and what it requires of the data.

    Attributes
    ----------
    per_case
        Gives the need as pandas objects, for a method that takes one case at a time.
    settings
        The settings that a method gets by having this need.
    of_genes
        Whether it has values of genes, so that a set without measured genes cannot be tested.
    of_samples
        Whether only a dataset with samples can supply it.
    remedy
        For a need that is an optional attribute of `Knowledge`, how the user can supply it.
    job_files, matrix_files, labelling_files
        Its files in a job folder: those written once, for each matrix, and for each labelling.
    """

    per_case: Callable[[Inputs], Any]
    settings: tuple[str, ...] = ()
    of_genes: bool = False
    of_samples: bool = False
    remedy: str = ""
    job_files: Callable[[Knowledge], Files] = lambda knowledge: {}
    matrix_files: Callable[[Inputs], Files] = lambda inputs: {}
    labelling_files: Callable[[Inputs, int], Files] = lambda inputs, case: {}


def _by_id(inputs: Inputs, values: Any) -> pd.DataFrame:
    """Values for the rows of the matrix as a frame indexed by gene id."""
    ids = pd.Index(inputs.cases[0].gene_map.ids, name="gene")
    return pd.DataFrame(values, ids, copy=True).sort_index()


def _design_frame(inputs: Inputs) -> pd.DataFrame:
    design = inputs.cases[0].design
    covariates = () if design.covariates is None else design.covariates.T
    adjusted = {f"covariate_{i}": each for i, each in enumerate(covariates, start=1)}
    return pd.DataFrame({"case": design.tested, "block": design.blocks, **adjusted})


def _measured_members(inputs: Inputs) -> dict[str, list[str]]:
    collection, genes = inputs.sets.of(0), inputs.cases[0].gene_map.ids
    rows = {name: collection.rows(i) for i, name in enumerate(inputs.sets.whole.names)}
    return {name: sorted(genes[each]) for name, each in rows.items() if len(each)}


def _measured_weights(inputs: Inputs) -> dict[str, pd.Series]:
    collection, genes = inputs.weights.of(0), inputs.cases[0].gene_map.ids
    weights = np.split(collection.members.data, collection.members.indptr[1:-1])
    return {
        name: pd.Series(own, genes[collection.rows(i)], name="weight", copy=True).sort_index()
        for i, (name, own) in enumerate(zip(inputs.sets.whole.names, weights, strict=True))
        if len(own)
    }


def _by_sample(values: Floats) -> dict[str, Floats]:
    return {f"s{i}": column for i, column in enumerate(values.T, start=1)}


def _count_files(inputs: Inputs) -> Files:
    if inputs.matrix.scale != "counts":
        return {}
    return {
        "counts": _by_sample(inputs.matrix.values),
        "samples": {"library_size": inputs.differential.log_counts.library},
    }


def _expression_files(inputs: Inputs) -> Files:
    files = {"expression": _by_sample(inputs.expression)}
    if inputs.matrix.scale != "counts":
        return files
    voom = int(inputs.differential.uses_voom(inputs.statistic))
    return {**files, **_count_files(inputs), "matrices": {"voom": voom}}


def _design_files(inputs: Inputs, case: int) -> Files:
    """The model matrix and, if two groups are compared, which samples are the cases."""
    design = inputs.cases[case].design
    blocks = [f"block_{i + 1}" for i in range(design.blocks.max() + 1)]
    others = [f"covariate_{i + 1}" for i in range(design.model.shape[1] - len(blocks) - 1)]
    files = {"model": dict(zip([*blocks, *others, "tested"], design.model.T, strict=True))}
    if design.two_groups:
        files["labels"] = {"case": design.groups.astype(int)}
    return files


def _columns(headings: str, rows: Iterable[Iterable[object]]) -> dict[str, Ids]:
    """Rows as columns, under headings that are separated by spaces."""
    table = np.array(list(rows), dtype=object).reshape(-1, len(headings.split()))
    return dict(zip(headings.split(), table.T, strict=True))


def _set_files(knowledge: Knowledge) -> Files:
    sets = knowledge.sets
    members = sets.genes[sets.membership.indices]
    return {"sets": {"gene_set": np.repeat(sets.names, sets.sizes), "gene": members}}


def _weight_files(knowledge: Knowledge) -> Files:
    sets = knowledge.sets
    return {"sets": {"weight": sets.membership.data if sets.weights is None else sets.weights}}


def _network_files(knowledge: Knowledge) -> Files:
    network = knowledge.network
    return {"network": _columns("a b", network.genes[network.links])} if network else {}


def _topology_files(knowledge: Knowledge) -> Files:
    pathways = list(knowledge.topology.pathways.items()) if knowledge.topology else []
    reactions = ((name, int(pathway.has_reactions)) for name, pathway in pathways)
    entries = (
        (name, entry.id, int(entry.is_group), gene)
        for name, pathway in pathways
        for entry in pathway.entries
        for gene in entry.genes
    )
    relations = (
        (name, each.source, each.target, each.type, "|".join(each.subtypes))
        for name, pathway in pathways
        for each in pathway.relations
    )
    return {
        "pathways": _columns("gene_set has_reactions", reactions),
        "entries": _columns("gene_set entry is_group gene", entries),
        "relations": _columns("gene_set source target type subtypes", relations),
    }


NEEDS = {
    "de": Need(
        lambda inputs: sorted(inputs.cases[0].gene_map.ids[inputs.de[0]]),
        ("list", "statistic"),
        of_genes=True,
        labelling_files=lambda inputs, case: {"de": {"row": np.flatnonzero(inputs.de[case]) + 1}},
    ),
    "genes": Need(
        lambda inputs: _by_id(inputs, {name: x[0] for name, x in vars(inputs.genes).items()}),
        ("statistic",),
        of_genes=True,
        labelling_files=lambda inputs, case: {
            "genes": {name: getattr(inputs.genes, name)[case] for name in GENE_COLUMNS}
        },
    ),
    "expression": Need(
        lambda inputs: _by_id(inputs, inputs.expression),
        of_genes=True,
        of_samples=True,
        matrix_files=_expression_files,
    ),
    "counts": Need(
        lambda inputs: None if inputs.counts is None else _by_id(inputs, inputs.counts),
        of_genes=True,
        of_samples=True,
        matrix_files=_count_files,
    ),
    "design": Need(
        _design_frame,
        ("statistic",),
        of_samples=True,
        labelling_files=_design_files,
    ),
    "permutations": Need(
        lambda inputs: inputs.permutations.labels,
        ("permutations",),
        of_samples=True,
        matrix_files=lambda inputs: {
            "permutations": _by_sample(inputs.permutations.labels.astype(float)),
            "matrices": {"exhaustive": int(inputs.permutations.exhaustive)},
        },
    ),
    "sets": Need(_measured_members, job_files=_set_files),
    "weights": Need(_measured_weights, job_files=_weight_files),
    "symbols": Need(lambda inputs: inputs.symbols.copy()),
    "topology": Need(
        lambda inputs: inputs.topology,
        remedy="needs a topology: add `topology` (KGML) to the suite, or give analyze --topology",
        job_files=_topology_files,
    ),
    "network": Need(
        lambda inputs: inputs.network,
        remedy="needs a network: add `networks` to the suite, or give analyze --network",
        job_files=_network_files,
    ),
    "given": Need(lambda inputs: inputs.given, of_genes=True),
    "members": Need(
        lambda inputs: pd.DataFrame(inputs.members[0].T, inputs.sets.whole.names), ("of",)
    ),
    "seeds": Need(lambda inputs: inputs.cases[0].seed),
    "memo": Need(lambda inputs: inputs.memo),
}


def available(method: "Method", inputs: Inputs) -> list[str]:
    """The needs that the method gets. Without samples, its optional needs of them are left out."""
    if not inputs.given:
        return list(method.needs)
    absent = [name for name in method.optional_needs if NEEDS[name].of_samples]
    return [name for name in method.needs if name not in absent]


def untestable(method: "Method", inputs: Inputs) -> Ids:
    """For each case and set, why no method with these needs could test it; or else ''.

    Raises `Skip` if the cases lack what the method needs.
    """
    needs = [NEEDS[name] for name in available(method, inputs)]
    if any(need.of_samples for need in needs):
        design = inputs.matrix.design
        if not design.two_groups and not method.adjusts:
            raise Skip("it compares two groups, and this contrast is not between two groups alone")
        if "counts" in method.required and inputs.counts is None:
            raise Skip("it needs counts, and these values are on another scale")
        fits_model = {"expression", "counts"} & set(method.needs)
        if design.covariates is not None and fits_model and not method.adjusts:
            raise Skip("it cannot adjust for covariates; drop --adjust, or choose another method")
    reasons = np.full(inputs.sets.shape, "", dtype=object)
    # Through a graph, a method can reach a set none of whose own genes was measured.
    if any(need.of_genes for need in needs) and not any(need.remedy for need in needs):
        sizes = inputs.sets.sizes
        reasons[sizes == 0] = UNMEASURED
        if method.null in ("competitive", "hybrid"):
            reasons[sizes == inputs.sets.n_genes] = NOTHING_OUTSIDE
    return reasons
