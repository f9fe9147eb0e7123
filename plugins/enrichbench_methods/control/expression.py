"""What a method scores merely by how well a set's genes are expressed."""

import numpy as np
from scipy import special

from enrichbench.model import Floats, Result, Sets
from enrichbench.registry import method
from enrichbench.stats.ranks import average_ranks


@method(family="control", null="competitive", adjusts=True)
def control_expression(expression: Floats, sets: Sets) -> Result:
    """Well expressed sets first, whatever the groups: a rank-sum test of mean expression.

    It is a sound test against random genes, so shuffling gene ids does not expose it. Decoys do.
    """
    n, sizes = len(expression), sets.sizes.astype(float)
    centred = average_ranks(expression.mean(axis=1)) - (n + 1) / 2
    sums = sets.sum(np.broadcast_to(centred, (sets.n_cases, n)))
    z = sums / np.sqrt(sizes * (n - sizes) * (n + 1) / 12)
    return Result(special.ndtr(-z), z)
