"""Principal components of the samples."""

import numpy as np

from enrichbench.model import Bools, Floats

VARIABLE_GENES = 2000


def principal_components(expression: Floats, cases: Bools, count: int) -> tuple[Floats, Floats]:
    """Samples-by-components scores over the most variable genes, and their shares of variance."""
    values = expression[np.argsort(-expression.var(axis=1), kind="stable")[:VARIABLE_GENES]]
    _, lengths, axes = np.linalg.svd(values - values.mean(axis=1)[:, None], full_matrices=False)
    scores, shares = np.zeros((len(cases), count)), np.zeros(count)
    for i, (length, axis) in enumerate(zip(lengths[:count], axes, strict=False)):
        # A component's sign is arbitrary, so it is chosen to put the cases on the positive side.
        scores[:, i] = length * axis * (1 if axis[cases].sum() >= 0 else -1)
        shares[i] = length**2 / max(np.sum(lengths**2), 1e-300)
    return scores, shares
