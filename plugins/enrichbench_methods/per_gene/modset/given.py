"""modset on a table, a ranking or a list, where only the reference knows the correlations."""

import numpy as np
from scipy import sparse, special

from enrichbench.model import Bools, Floats, GivenStatistics, Ints
from enrichbench_methods.per_gene.modset.halves import (
    Tested,
    combined,
    either_way,
    normal_score,
    one_way,
    sizes_of,
    surprise,
)
from enrichbench_methods.per_gene.modset.peers import (
    Peers,
    signed_trend,
    unsigned_trend,
    usable_traits,
)
from enrichbench_methods.per_gene.modset.reference import Known

# How well a set's inflation is known: from the reference, and without it.
REFERENCE_DF, GUESSED_DF = 8, 5
# The share of the scores' excess inflation that a table's unsigned scores and a list keep.
UNSIGNED_SHARE = 0.75
# A ranking may be by fold change, which lets noisy genes lead together. Its unsigned scores keep
# all of the reference's excess inflation, and its signed ones get this multiple of it.
RANKING_MARGIN = 1.3
# Without the reference, one guess must cover the most correlated sets: a correlation for both
# halves of a table or a ranking, and for a list a factor on the root of the set's size.
TABLE_CORRELATION, RANKING_CORRELATION, LIST_FACTOR = 0.05, 0.04, 0.7
# The logarithm of the dilution, for each standard deviation of the leading genes' excess.
DILUTION_SLOPE = 3
MOST_LEADING, LEADING_SHARE = 500, 0.1
SCORE_BINS, TILTS = 4096, np.geomspace(1e-3, 10, 150)


def without_samples(
    given: GivenStatistics, rows: Ints, members: sparse.csr_array, known: Known | None
) -> Tested:
    """Test whatever is given. `rows` has the row of each of the genes of `members` and `known`."""
    traits = usable_traits(known)
    if given.level is not None:
        peers = Peers.by_level(given.level[rows])
    else:
        peers = Peers.by_level(traits.level) if traits else Peers(np.zeros(len(rows), dtype=int))
    directed = given.t if given.t is not None else given.effect
    if directed is not None:
        directed = directed[rows]
    if given.p is not None:
        return _of_table(given.p[rows], directed, members, known, peers, given.level is not None)
    if directed is not None:
        return _of_ranking(directed, members, known, peers)
    assert given.listed is not None
    return _of_list(given.listed[rows], members, known, peers)


def _of_table(
    p: Floats,
    directed: Floats | None,
    members: sparse.csr_array,
    known: Known | None,
    peers: Peers,
    has_level: bool,
) -> Tested:
    size, plain, df = sizes_of(members), abs(members), REFERENCE_DF if known else GUESSED_DF
    inflation = known.inflation(members) if known else 1 + TABLE_CORRELATION * (size - 1)
    z, trend = normal_score(p / 2), unsigned_trend(peers, known)
    unsigned = trend.residuals(surprise(z))
    if directed is not None:
        z = signed_trend(peers, known).residuals(np.sign(directed) * z)
    variance = plain @ trend.expected(z**2)
    dilution = np.maximum(variance / size, 1)
    # Without mean expression the strata are a guess, and a well expressed set looks enriched. Real
    # effects do not dilute that, so more of the inflation is kept.
    unsigned_dilution = dilution**2 if has_level else dilution
    kept = 1 + (UNSIGNED_SHARE if known else 1) * (inflation - 1) / unsigned_dilution
    unsigned_p = either_way(plain @ unsigned, plain @ peers.mean(unsigned**2), kept, size, df)
    if directed is None:
        return Tested(unsigned_p)
    sums = members @ z
    signed_p = one_way(sums, variance, inflation, dilution, df)
    return combined(np.maximum(signed_p, _among_random_sets(z, sums, size)), sums, unsigned_p)


def _of_ranking(
    scores: Floats, members: sparse.csr_array, known: Known | None, peers: Peers
) -> Tested:
    size, plain, df = sizes_of(members), abs(members), REFERENCE_DF if known else GUESSED_DF
    inflation = known.inflation(members) if known else 1 + RANKING_CORRELATION * (size - 1)
    z = signed_trend(peers, known).residuals(scores)
    trend = unsigned_trend(peers, known, noise=True)
    # Scores that were never normalised have their bulk away from 0. Scaling keeps the same ties
    # in any unit.
    unsigned = surprise((scores - np.median(scores)) / max(scores.std(), 1e-300))
    is_leading = unsigned >= -np.log(min(MOST_LEADING / len(z), LEADING_SHARE))
    dilution = _dilution(is_leading, known, peers)
    unsigned, kept = trend.residuals(unsigned), 1 + (inflation - 1) / dilution**2
    unsigned_p = either_way(plain @ unsigned, plain @ trend.expected(unsigned**2), kept, size, df)
    sums = members @ z
    if known:
        inflation = 1 + RANKING_MARGIN * (inflation - 1)
    signed_p = one_way(sums, plain @ trend.expected(z**2), inflation, dilution, df)
    return combined(np.maximum(signed_p, _among_random_sets(z, sums, size)), sums, unsigned_p)


def _of_list(listed: Bools, members: sparse.csr_array, known: Known | None, peers: Peers) -> Tested:
    size, plain, hits = sizes_of(members), abs(members), listed.astype(float)
    # As far as a list is noise, its genes are correlated, and noisy genes are likelier to be in it.
    noise_share = 1 / _dilution(listed, known, peers) ** 2
    if_real, if_noise = (
        unsigned_trend(peers, known, responsiveness=False, noise=noise).expected(hits)
        for noise in (False, True)
    )
    chance = np.minimum(plain @ (if_real + noise_share * (if_noise - if_real)) / size, 1)
    if known:
        inflation = 1 + UNSIGNED_SHARE * noise_share * (known.inflation(members) - 1)
    else:
        inflation = 1 + LIST_FACTOR * np.sqrt(size - 1)
    # This is the binomial tail, for counts that need not be whole.
    overlap = plain @ hits
    tail = special.betainc(overlap / inflation, (size - overlap) / inflation + 1, chance)
    return Tested(np.where(overlap > 0, tail, 1))


def _dilution(leading: Bools, known: Known | None, peers: Peers) -> float:
    """How far real effects outweigh the noise, judged only by which genes lead.

    In a real comparison, those are genes that respond more often than their noise explains. Their
    mean excess counts less its standard error, which matters in a short list.
    """
    traits = usable_traits(known)
    if traits is None or not leading.any():
        return 1
    excess = peers.centred(traits.excess)[leading].mean() - 1 / np.sqrt(leading.sum())
    return float(np.exp(DILUTION_SLOPE * max(excess, 0)))


def _among_random_sets(scores: Floats, sums: Floats, size: Ints) -> Floats:
    """The chance that as many random genes have a sum this far out, doubled for two sides.

    A few huge scores make that far larger than a t says. It is the saddlepoint approximation, on a
    grid of tilts. The scores have mean 0.
    """
    deviation = max(scores.std(), 1e-300)
    scores, means = scores / deviation, sums / deviation / size
    counts, edges = np.histogram(scores, SCORE_BINS)
    weights = counts[counts > 0] / len(scores)
    points = (edges[1:] + edges[:-1])[counts > 0] / 2
    points -= weights @ points
    tilts = np.concatenate([-TILTS[::-1], TILTS])
    # Each tilt's largest exponent is taken out, which keeps the powers finite.
    largest = np.maximum(tilts * points[0], tilts * points[-1])
    tilted = np.exp(tilts[:, None] * points - largest[:, None])
    total, first, second = (tilted @ (weights * points**power) for power in range(3))
    cumulant, mean, mean_square = np.log(total) + largest, first / total, second / total
    root = np.sign(tilts) * np.sqrt(2 * np.maximum(tilts * mean - cumulant, 1e-300))
    ratio = tilts * np.sqrt(np.maximum(mean_square - mean**2, 1e-12)) / root
    w = np.maximum(np.abs(np.interp(means, mean, root)) * np.sqrt(size), 1e-9)
    # The correction is not needed near the middle, where it is unstable.
    tail = special.ndtr(-w - np.interp(means, mean, np.log(ratio)) / np.maximum(w, 1))
    return np.minimum(2 * tail, 1)
