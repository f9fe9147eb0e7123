"""What the layers pass to one another: data, knowledge, cases and p-values."""

from enrichbench.base.digests import derive_seed
from enrichbench.base.memo import Memo
from enrichbench.model.arrays import Bools, Floats, Ids, Ints, as_ids, group_positions, inverted
from enrichbench.model.case import Case, GeneMap
from enrichbench.model.dataset import Dataset, GivenStatistics, Matrix, Scale
from enrichbench.model.design import Design, Labels
from enrichbench.model.knowledge import GeneSets, Knowledge, Network
from enrichbench.model.needs import Collection, Genes, Permutations, Seeds, Sets
from enrichbench.model.pvalues import ALPHA, CaseOutcome, PValueTable, Result, Status
from enrichbench.model.topology import Entry, Pathway, Relation, Topology

__all__ = [
    "ALPHA",
    "Bools",
    "Case",
    "CaseOutcome",
    "Collection",
    "Dataset",
    "Design",
    "Entry",
    "Floats",
    "GeneMap",
    "GeneSets",
    "Genes",
    "GivenStatistics",
    "Ids",
    "Ints",
    "Knowledge",
    "Labels",
    "Matrix",
    "Memo",
    "Network",
    "PValueTable",
    "Pathway",
    "Permutations",
    "Relation",
    "Result",
    "Scale",
    "Seeds",
    "Sets",
    "Status",
    "Topology",
    "as_ids",
    "derive_seed",
    "group_positions",
    "inverted",
]
