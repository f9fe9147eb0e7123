"""Pairs and other things to adjust for, as blocks or as covariates.

Every method and the permutations honour blocks exactly, so a category becomes blocks wherever each
has samples of both groups.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.io.import_log import ImportLog
from enrichbench.io.numbers import MISSING, Spelling, is_number, mostly_numbers
from enrichbench.io.text.rows import heading
from enrichbench.model import Bools, Design, Floats, Ints

BLOCK_COLUMNS = ("block", "pair")
SUBJECTS = ("patient", "subject", "donor", "individual", "animal", "mouse", "participant")
# Numbers in these columns are names, not amounts.
CATEGORIES = (*BLOCK_COLUMNS, *SUBJECTS, "batch", "lane", "run", "plate", "site", "replicate")


def read_design(
    sheet: pd.DataFrame, groups: Bools, adjust: Sequence[str], source: str, log: ImportLog
) -> Design:
    """The design of the compared samples, which are the rows of `sheet`."""
    blocks, blocked_by = _pairs(sheet, groups, source)
    columns: dict[str, Floats] = {}
    # Sorted, so that the design does not depend on the order of the options.
    for name in sorted({name.strip().lower() for name in adjust} - set(blocked_by)):
        cells = filled(sheet, name, source)
        if cells.nunique() == 1:
            log.notice(source, f"{name} is the same in all compared samples, so is not used")
        elif is_amount(name, cells, source):
            columns[name] = Spelling.of(source, cells).column(cells)[:, None]
        elif not one_sided(crossed := _numbered(blocks, cells), groups).any():
            blocks = crossed
            blocked_by.append(name)
        else:
            columns[name] = _indicators(pd.factorize(cells, sort=True)[0])[:, 1:]
    covariates, used = _covariates(columns, blocks, groups, source, log)
    if blocked_by:
        log.facts["blocks"] = f"{blocks.max() + 1}, by {' and '.join(blocked_by)}"
    if used:
        kinds = {True: "a number", False: "categories"}
        described = (f"{n} (as {kinds[is_amount(n, sheet[n], source)]})" for n in used)
        log.facts["covariates"] = ", ".join(described)
    return Design(groups, blocks, covariates)


def _pairs(sheet: pd.DataFrame, groups: Bools, source: str) -> tuple[Ints, list[str]]:
    blocks: Ints = np.zeros(len(sheet), dtype=np.int64)
    given = [
        n for n in BLOCK_COLUMNS if n in sheet and not sheet[n].str.lower().isin(MISSING).all()
    ]
    for name in given:
        blocks = _numbered(blocks, filled(sheet, name, source))
        if (alone := one_sided(blocks, groups)).any():
            raise EnrichbenchError(
                f"{source}: every {name} needs samples of both groups, and "
                f"{listing(sheet[name][alone].unique())} has only one. Remove those samples, or "
                "rename the column"
            )
    return blocks, given


def filled(sheet: pd.DataFrame, name: str, source: str) -> pd.Series:
    if name not in sheet:
        raise EnrichbenchError(f"{source}: {unknown('column', name, filter(None, sheet.columns))}")
    if (blank := sheet[name].str.lower().isin(MISSING - {"none"})).any():
        raise EnrichbenchError(
            f"{source}: no {name} is given for {listing(sheet['sample'][blank])}"
        )
    return sheet[name]


def is_amount(name: str, cells: pd.Series, source: str) -> bool:
    named = heading(name).removesuffix("id") in CATEGORIES
    if named or cells.nunique() == 2 or not mostly_numbers(cells):
        return False
    if odd := [cell for cell in cells if not is_number(cell) or "inf" in cell.lower()]:
        raise EnrichbenchError(f"{source}: {name} has numbers, but also {listing(odd)}")
    return True


def _numbered(blocks: Ints, cells: pd.Series) -> Ints:
    return pd.factorize(blocks * len(cells) + pd.factorize(cells)[0])[0].astype(np.int64)


def one_sided(blocks: Ints, groups: Bools) -> Bools:
    """For each sample, whether its block lacks a group."""
    cases = np.bincount(blocks, groups)
    return ((cases == 0) | (cases == np.bincount(blocks)))[blocks]


def _indicators(codes: Ints) -> Floats:
    return np.eye(codes.max() + 1)[codes]


def _covariates(
    columns: dict[str, Floats], blocks: Ints, groups: Bools, source: str, log: ImportLog
) -> tuple[Floats | None, list[str]]:
    """The columns that add to the blocks and to each other, and the names that they came from."""
    if not columns:
        return None, []
    basis = _indicators(blocks) / np.sqrt(np.bincount(blocks))
    kept, used = [], list[str]()
    for name, matrix in columns.items():
        for column in matrix.T:
            if (new := _beyond(basis, column)) is not None:
                basis = np.column_stack([basis, new])
                kept.append(column)
                used = list(dict.fromkeys([*used, name]))
        if name not in used:
            log.notice(source, f"{name} adds nothing to the other adjustments, so is not used")
        if _beyond(basis, groups.astype(float)) is None:
            others = f", with {listing(used[:-1])}," if used[:-1] else ""
            raise EnrichbenchError(
                f"{source}: {name}{others} is confounded with the groups: it tells them apart, so "
                "adjusting for it would leave no difference to test"
            )
    if len(groups) - basis.shape[1] < 2:
        raise EnrichbenchError(
            f"{source}: {len(groups)} samples are too few to adjust for {listing(used)}"
        )
    return (np.column_stack(kept) if kept else None), used


def _beyond(basis: Floats, column: Floats) -> Floats | None:
    """The unit direction of `column` outside an orthonormal basis, if it has one."""
    centred = column - column.mean()
    rest = centred - basis @ (basis.T @ centred)
    size = np.linalg.norm(rest)
    return rest / size if size > 1e-7 * np.linalg.norm(centred) else None
