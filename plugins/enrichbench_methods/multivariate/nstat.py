"""The N-statistic, or energy distance between the groups."""

import numpy as np

from enrichbench.model import Design, Floats, Ints, Permutations, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.linear import centre
from enrichbench.stats.tally import TIE_TOLERANCE
from enrichbench_methods.multivariate.quadratic import quadratic_forms
from enrichbench_methods.multivariate.samples import (
    SetwiseCounts,
    case_contrasts,
    distances,
    each_set,
    unit_contrasts,
)

SLICE_DRAWS = 512


@method(
    family="multivariate",
    null="self-contained",
    citation="Székely and Rizzo 2004; Baringhaus and Franz 2004; Klebanov et al. 2007",
    departures="Permutations that tie with the observed labelling count. Blocks have their means "
    "removed, and labels are permuted within them.",
    agreement="Statistics equal `eqdist.etest` of energy 1.7-11 to 1e-6, and p-values agree "
    "within Monte Carlo error.",
)
def nstat(expression: Floats, design: Design, permutations: Permutations, sets: Sets) -> Result:
    """Whether samples lie further apart between the groups than within them.

    N = (n₁n₀/n)(2 between - within₁ - within₀), each a mean Euclidean distance over the set's
    genes. That is -r'Dr, for the distance matrix D and the centred labels r of length 1.
    It responds to any difference of distribution; p is its upper tail under permuted labels.
    """
    tally = SetwiseCounts(sets, permutations)
    observed = case_contrasts(design)
    permuted = unit_contrasts(permutations.labels, design.blocks)
    # Pairs leave half the dimensions, and so a quarter of the work.
    basis = _contrast_basis(design.blocks) if design.blocked else None
    if basis is not None:
        permuted = permuted @ basis
    slices = [
        permuted[at : at + SLICE_DRAWS].T.copy() for at in range(0, len(permuted), SLICE_DRAWS)
    ]
    for cases, index, genes in each_set(centre(expression, design.blocks), sets):
        form = -distances(genes)
        null = _many_forms(form if basis is None else basis.T @ form @ basis, slices)
        margin = -TIE_TOLERANCE * form.min()
        tally.add(cases, index, quadratic_forms(form, observed[cases]), null, margin)
    return tally.upper()


def _contrast_basis(blocks: Ints) -> Floats:
    """Orthonormal columns that span the vectors whose sum is 0 in every block."""
    values, vectors = np.linalg.eigh(centre(np.eye(len(blocks)), blocks))
    return vectors[:, values > 0.5]


def _many_forms(form: Floats, slices: list[Floats]) -> Floats:
    return np.concatenate([np.einsum("ij,ij->j", form @ part, part) for part in slices])
