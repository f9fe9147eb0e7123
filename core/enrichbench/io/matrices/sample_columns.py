"""Which columns of a wide table are the samples, where it has other numbers too."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import combinations

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.layouts import PREFERRED_QUANTITIES, TableLayout
from enrichbench.io.roles import find_column, its_columns, pasteable
from enrichbench.io.sample_names import shared_names
from enrichbench.io.tables import heading

# The name of each sample, by the position of its column.
Samples = dict[int, str]
MOST_WORDS = 16
_WORD = re.compile(r"[^\W_]+")


def matching_pattern(names: Sequence[str], pattern: str | Sequence[str], source: str) -> Samples:
    """The columns that `--sample-columns` picks: by wildcards, regular expression or name."""
    if not isinstance(pattern, str):
        return {(i := find_column(names, str(each), source)): names[i] for each in pattern}
    if samples := _with_wildcard(dict(enumerate(names)), pattern):
        return samples
    globs = [part.strip().lower() for part in pattern.split(",")]
    found = [i for i, name in enumerate(names) if any(fnmatchcase(name.lower(), x) for x in globs)]
    try:
        found = found or [i for i, x in enumerate(names) if re.search(pattern, x, re.IGNORECASE)]
    except re.error:
        found = []
    if not found:
        raise EnrichbenchError(
            f"{source}: no column matches --sample-columns {pattern!r}, in which * stands for any "
            f"text. {its_columns(names)}"
        )
    return {i: names[i] for i in found}


def _with_wildcard(names: Mapping[int, str], pattern: str) -> Samples:
    """The columns that fit a pattern with one `*`. R turns their spaces into dots."""
    if pattern.count("*") != 1 or "," in pattern:
        return {}
    before, after = (
        r"[\W_]".join(map(re.escape, re.split("[ ._]", x))) for x in pattern.split("*")
    )
    expression = re.compile(f"{before}.+{after}", re.IGNORECASE)
    return {i: name for i, name in names.items() if expression.fullmatch(name)}


def layout_quantities(layout: TableLayout, numeric: Samples) -> dict[str, Samples]:
    """The columns of each of the program's quantities that the table has."""
    found: dict[str, Samples] = {}
    taken: set[int] = set()
    # The longest come first, as `* Intensity` would match `* MaxLFQ Intensity` too.
    for pattern in sorted(layout.quantities, key=len, reverse=True):
        rest = {i: name for i, name in numeric.items() if i not in taken}
        found[pattern] = _with_wildcard(rest, pattern)
        taken.update(found[pattern])
    return {pattern: found[pattern] for pattern in layout.quantities if len(found[pattern]) > 1}


def layout_quantity(
    layout: TableLayout, numeric: Samples, sheet_cells: Sequence[str]
) -> tuple[str, Samples] | None:
    """The program's quantity that the sheet names in full, or else its preferred one."""
    if not (found := layout_quantities(layout, numeric)):
        return None
    cells = list(sheet_cells)
    named = {pattern: shared_names(list(x.values()), cells) for pattern, x in found.items()}
    pattern = max(named, key=named.__getitem__)
    if named[pattern] > 1:
        return pattern, found[pattern]
    pattern = next(iter(found))
    before, after = map(len, pattern.split("*"))
    # Spectronaut numbers its runs, as in `[1] ctrl_1.raw`.
    bare = {i: name[before : len(name) - after] for i, name in found[pattern].items()}
    return pattern, {i: re.sub(r"^(\[\d+\] |X\.\d+\.\.)", "", name) for i, name in bare.items()}


def named_by_sheet(names: Mapping[int, str], sheet_cells: Sequence[str]) -> dict[str, Samples]:
    """The columns that have a sheet's cells within their names, grouped by the text around them.

    The keys are patterns such as `Intensity *`, or `*` for the names themselves. The group that
    has most of the sheet comes first, and only groups that have the same samples follow it.
    """
    cells = {tuple(_WORD.findall(cell.lower())) for cell in sheet_cells}
    groups: dict[str, dict[tuple[str, ...], int]] = defaultdict(dict)
    for i, name in names.items() if cells else ():
        words = list(_WORD.finditer(name))[-MOST_WORDS:]
        texts = [word[0].lower() for word in words]
        for start, end in combinations(range(len(words) + 1), 2):
            if (cell := tuple(texts[start:end])) in cells:
                pattern = f"{name[: words[start].start()]}*{name[words[end - 1].end() :]}"
                # A sheet's replicate numbers are within the names of `ctrl_1` and `ctrl_2`.
                if pattern == "*" or not re.fullmatch(r"\d\d?", "".join(cell)):
                    groups[pattern][cell] = i
    ranked = sorted(groups, key=lambda pattern: (-len(groups[pattern]), pattern != "*"))
    if not ranked or len(largest := groups[ranked[0]]) < 2:
        return {}
    alike = [x for x in ranked if 2 * len(groups[x].keys() & largest.keys()) > len(largest)]
    return {pattern: {i: names[i] for i in groups[pattern].values()} for pattern in alike}


def one_quantity(
    numeric: Samples,
    groups: Mapping[str, Samples],
    sheet_cells: Sequence[str],
    source: str,
    log: ImportLog,
) -> Samples:
    """The numeric columns, or those of one quantity if the sheet's samples each have several."""
    if len(groups) < 2 or "*" in groups:
        return numeric
    # The sheet's groups are within the names of `ctrl_a` and `ctrl_b`, but it names those better.
    if shared_names(list(numeric.values()), list(sheet_cells)) > max(map(len, groups.values())):
        return numeric
    for preferred in PREFERRED_QUANTITIES:
        fitting = [pattern for pattern in groups if re.fullmatch(preferred, heading(pattern))]
        if len(fitting) == 1:
            log.notice(source, quantity_notice(fitting[0], list(groups)))
            return _with_wildcard(numeric, fitting[0]) or groups[fitting[0]]
    choices = (pasteable(f"--sample-columns {pattern}") for pattern in groups)
    raise EnrichbenchError(
        f"{source}: it has several columns for each sample; choose one with {listing(choices, 8)}"
    )


def quantity_notice(pattern: str, choices: Sequence[str]) -> str:
    text = f'the samples are the columns "{pattern}"'
    if others := [each for each in choices if each != pattern]:
        text += f"; for another quantity give, say, {pasteable(f'--sample-columns {others[0]}')}"
    return text
