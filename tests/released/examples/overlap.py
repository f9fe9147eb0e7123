# overlap.py
from scipy.stats import hypergeom

from enrichbench import method


@method(family="overlap", null="competitive", per_case=True)
def overlap(de, genes, sets, *, discount: int = 0):
    """Chance of an overlap with the gene list at least this large."""
    hits = [len(set(de) & set(members)) - discount for members in sets.values()]
    sizes = [len(members) for members in sets.values()]
    p = hypergeom.sf([k - 1 for k in hits], len(genes), sizes, len(de))
    return dict(zip(sets, p))
