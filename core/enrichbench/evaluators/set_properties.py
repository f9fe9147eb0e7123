"""How each gene set lies in a network."""

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.evaluators.tidy import ratio
from enrichbench.model import GeneSets, Network

HUB_SHARE = 0.2


def set_properties(sets: GeneSets, network: Network) -> pd.DataFrame:
    """Buzzao's nine properties of each set, from those of its genes that are in the network.

    Degrees are those in the whole network; hubs are its best-linked fifth, with ties at the cut.
    """
    members, adjacency, degrees = sets.over(network.genes), network.adjacency(), network.degrees
    hubs = degrees >= np.sort(degrees)[-max(1, round(HUB_SHARE * len(degrees)))]
    nodes, own_hubs = np.diff(members.indptr), members @ hubs
    inner = np.full((len(sets), 5), np.nan)
    for index in np.flatnonzero(nodes):
        genes = members.indices[members.indptr[index] : members.indptr[index + 1]]
        own = degrees[genes]
        inner[index] = *_shape(adjacency[genes][:, genes]), np.median(own), own.max()
    links, components, clustering, median_degree, max_degree = inner.T
    return pd.DataFrame(
        {
            "gene_set": sets.names,
            "size": nodes,
            "components": components,
            "clustering": clustering,
            "median_degree": median_degree,
            "max_degree": max_degree,
            "intralink_fraction": ratio(links, members @ degrees - links),
            "hub_fraction": own_hubs / hubs.sum(),
            "link_density": ratio(links, nodes * (nodes - 1) / 2),
            "hub_density": ratio(own_hubs, nodes),
        }
    )


def _shape(graph: sparse.csr_array) -> tuple[float, int, float]:
    """Links, connected components, and mean clustering, which is 0 at a gene with under 2 links."""
    from scipy.sparse.csgraph import connected_components

    degrees = np.diff(graph.indptr)
    closed = (graph @ graph).multiply(graph).sum(axis=1)
    clustering = np.mean(closed / np.maximum(degrees * (degrees - 1), 1))
    return graph.nnz / 2, connected_components(graph, directed=False)[0], clustering
