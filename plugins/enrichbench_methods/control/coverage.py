"""What a method scores merely by the pathways that it can test."""

from typing import Literal

import numpy as np

from enrichbench.model import Result, Seeds, Sets, Topology
from enrichbench.registry import method
from enrichbench_methods.control.blind import uniform
from enrichbench_methods.topology.centrality import catalogue
from enrichbench_methods.topology.pathnet import pooled
from enrichbench_methods.topology.perturbation import solve

FEW = 0.1


@method(family="control", null="none")
def control_few(sets: Sets, seeds: Seeds) -> Result:
    """Uniform p-values, but only for the largest tenth of the sets.

    True pathways tend to be large, and a rank among few is always good.
    """
    places = np.argsort(np.argsort(-sets.whole.sizes, kind="stable"))
    untested = {"it is not among the largest sets": places >= FEW * len(sets)}
    return Result(uniform(sets, seeds), untested=untested)


@method(family="control", null="none")
def control_coverage(
    sets: Sets,
    topology: Topology,
    seeds: Seeds,
    *,
    like: Literal["spia", "rontotools", "cepa", "pathnet"] = "spia",
) -> Result:
    """Uniform p-values, but only on the pathways whose topology is usable.

    Untested sets rank last, and true pathways are mostly signalling pathways, so leaving out the
    others raises a rank score without a look at the data. `like` names the method whose graphs
    decide what is usable; SPIA is the most selective, and PathNet takes any pathway with an edge.
    """
    if like == "pathnet":
        untested = pooled(topology, sets.whole).untested
    elif like == "cepa":
        untested = catalogue(topology, sets.whole, "genes").untested
    else:
        untested = solve(topology, sets.whole, like).untested
    return Result(uniform(sets, seeds), untested=untested)
