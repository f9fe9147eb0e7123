"""The design of two groups, with their pairs and other columns to adjust for.

Every method and the permutations honour blocks exactly, and covariates only roughly. So a column of
categories becomes blocks wherever each category has samples of both groups.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from enrichbench.base.errors import counted, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.samples.sheet import SampleSheet
from enrichbench.model import Bools, Design, Floats, Ints


def lacks_a_group(blocks: Ints, groups: Bools) -> Bools:
    """For each sample, whether its block has only one of the two groups."""
    cases = np.bincount(blocks, groups)
    return ((cases == 0) | (cases == np.bincount(blocks)))[blocks]


def usable_pairs(
    sheet: SampleSheet, name: str, groups: Bools, log: ImportLog
) -> tuple[Bools, bool]:
    """Which samples to keep, and whether the column `name` then pairs them.

    A subject with one group says nothing within pairs, and is left out. If most are such, it is the
    few complete pairs that give up a sample, so that all the rest are independent.
    """
    cells = sheet.table[name]
    codes = pd.factorize(cells)[0]
    alone = lacks_a_group(codes, groups)
    if alone.all() or not alone.any():
        return np.ones(len(cells), dtype=bool), not alone.any()
    complete, incomplete = len(set(codes[~alone])), len(set(codes[alone]))
    paired = complete >= max(incomplete, 2) or name == "block"
    if paired:
        kept, why = ~alone, f"whose {name} lacks the other group"
    else:
        in_smaller_group = groups if groups.mean() < 0.5 else ~groups
        kept = alone | in_smaller_group
        why = f"whose {name} is in both groups, as most are in only one"
    text = f"{counted(int(np.sum(~kept)), 'sample')} left out, {why}"
    log.notice(sheet.source, f"{text}: {listing(cells[~kept].unique())}")
    return kept, paired


def two_group_design(
    sheet: SampleSheet,
    groups: Bools,
    pairings: Sequence[str],
    adjustments: Mapping[str, pd.Series],
    log: ImportLog,
) -> Design:
    """The design in which `groups` marks the cases.

    `pairings` are the columns that must become blocks. `adjustments` has the values of the other
    columns to adjust for, as numbers or as pandas' categories.
    """
    blocks: Ints = np.zeros(len(sheet), dtype=np.int64)
    for name in pairings:
        blocks = _subdivided(blocks, sheet.table[name])
        if (alone := lacks_a_group(blocks, groups)).any():
            raise sheet.error(
                f"every {name} needs samples of both groups, and "
                f"{listing(sheet.table[name][alone].unique())} has only one. Remove those "
                "samples, or rename the column"
            )
    blocked_by, candidates = list(pairings), dict[str, Floats]()
    # Sorted, so that the design does not depend on the order of the options.
    for name, values in sorted(adjustments.items()):
        if values.nunique() == 1:
            log.notice(sheet.source, f"{name} is the same in all compared samples, so is not used")
        elif values.dtype != "category":
            candidates[name] = values.to_numpy(float)[:, None]
        elif not lacks_a_group(finer := _subdivided(blocks, values), groups).any():
            blocks = finer
            blocked_by.append(name)
        else:
            candidates[name] = _indicators(values.cat.codes.to_numpy(np.int64))[:, 1:]
    covariates, used = _covariates(candidates, blocks, groups, sheet, log)
    if blocked_by:
        log.facts["blocks"] = f"{blocks.max() + 1}, by {' and '.join(blocked_by)}"
    if used:
        log.facts["covariates"] = ", ".join(
            f"{name} (as {'categories' if adjustments[name].dtype == 'category' else 'a number'})"
            for name in used
        )
    return Design(groups, blocks, covariates)


def _subdivided(blocks: Ints, cells: pd.Series) -> Ints:
    """The blocks that remain when each is divided by these categories."""
    return pd.factorize(blocks * len(cells) + pd.factorize(cells)[0])[0].astype(np.int64)


def _indicators(codes: Ints) -> Floats:
    return np.eye(codes.max() + 1)[codes]


def _covariates(
    candidates: Mapping[str, Floats],
    blocks: Ints,
    groups: Bools,
    sheet: SampleSheet,
    log: ImportLog,
) -> tuple[Floats | None, list[str]]:
    """The covariates that add to the blocks and to each other, and the columns that gave them."""
    if not candidates:
        return None, []
    basis = _indicators(blocks) / np.sqrt(np.bincount(blocks))
    kept, used = list[Floats](), list[str]()
    for name, matrix in candidates.items():
        before = len(kept)
        for column in matrix.T:
            if (direction := _new_direction(basis, column)) is not None:
                basis = np.column_stack([basis, direction])
                kept.append(column)
        if len(kept) > before:
            used.append(name)
        else:
            log.notice(
                sheet.source, f"{name} adds nothing to the other adjustments, so is not used"
            )
        if _new_direction(basis, groups.astype(float)) is None:
            others = f", with {listing(used[:-1])}," if used[:-1] else ""
            raise sheet.error(
                f"{name}{others} is confounded with the groups: it tells them apart, so "
                "adjusting for it would leave no difference to test"
            )
    if len(groups) - basis.shape[1] < 2:
        raise sheet.error(f"{len(groups)} samples are too few to adjust for {listing(used)}")
    return (np.column_stack(kept) if kept else None), used


def _new_direction(basis: Floats, column: Floats) -> Floats | None:
    """The unit direction of `column` outside an orthonormal basis, if it has one."""
    centred = column - column.mean()
    rest = centred - basis @ (basis.T @ centred)
    size = np.linalg.norm(rest)
    return rest / size if size > 1e-7 * np.linalg.norm(centred) else None
