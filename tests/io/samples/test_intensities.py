"""Unequal loading, and what only one group has."""

import numpy as np
import pytest

GROUPS = {"group": ["control"] * 3 + ["bait"] * 3}


@pytest.fixture
def values():
    rng = np.random.default_rng(2)
    return rng.normal(25, 2, (300, 1)) + rng.normal(0, 0.3, (300, 6))


def change(found):
    return found.dataset.values[:, 3:].mean(axis=1) - found.dataset.values[:, :3].mean(axis=1)


def test_half_the_loading_does_not_turn_up_into_down(read, values):
    values[:20, 3:] += 0.7
    (normalised,) = read(GROUPS, values.copy())
    assert (normalised.dataset.values == values).all() and not normalised.log.notices

    values[:, 3:] -= 1
    (halved,) = read(GROUPS, values.copy())
    assert np.median(change(halved)[:20]) > 0.5 and abs(np.median(change(halved))) < 0.05
    assert "so each was centred" in halved.log.notices[0]
    assert (read(GROUPS, values.copy(), centre=False)[0].dataset.values == values).all()


@pytest.mark.parametrize("options", [{}, {"contrasts": ["bait vs control"]}])
def test_what_only_one_group_has_is_kept_and_other_gaps_are_left(read, values, options):
    values[0], values[1] = [np.nan] * 3 + [27, 28, np.nan], [np.nan] * 3 + [15, 16, 17]
    values[2, :5], values[3, 0] = np.nan, np.nan
    (found,) = read(GROUPS, values.copy(), **options)
    data = found.dataset
    low = np.nanmean(values, axis=0) - 1.8 * np.nanstd(values, axis=0)
    np.testing.assert_allclose(data.values[0], [*low[:3], 27, 28, np.nan])
    assert data.values[1].tolist() == [15, 15, 15, 15, 16, 17]
    assert data.genes[2] == "G003" and np.isnan(data.values[2, 0])
    assert "2 genes seen in one group and never in another" in found.log.notices[0]


def test_no_value_depends_on_the_samples_order(read, values):
    values[:, 3:] -= 1
    values[:10, :3] = np.nan
    order = [4, 0, 5, 2, 1, 3]
    (found,) = read(GROUPS, values.copy())
    (shuffled,) = read({"group": np.array(GROUPS["group"])[order]}, values[:, order])
    np.testing.assert_allclose(shuffled.dataset.values, found.dataset.values[:, order])
