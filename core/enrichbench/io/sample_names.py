"""Matching a sheet's samples to a matrix's columns: by name, never by position."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import combinations

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.import_log import ImportLog

# A column's name is searched for a sample's only among this many of its words.
MOST_WORDS = 16
_FILE_ENDINGS = re.compile(
    r"([._-]?(Aligned|ReadsPerGene)|[._-](bam|sam|cram|sorted|sortedByCoord|out|dedup|markdup|htseq|counts?"
    r"|txt|tsv|csv|tab|cel|gz|bz2|xz|raw|mzml|wiff|genes|results)){1,8}$",
    re.IGNORECASE,
)


def _plain(name: str) -> str:
    """A name without what R and people vary: case, kind of punctuation, X before digits."""
    return re.sub(r"[\W_]", ".", re.sub(r"^X(?=\d)", "", name)).casefold()


def _file(name: str) -> str:
    return _plain(_FILE_ENDINGS.sub("", re.split(r"[/\\]", name)[-1]))


def _folder(name: str) -> str:
    return _plain(re.split(r"[/\\]", name)[-2:][0])


# The ways of matching names, from the strictest on. Each key completes the words of a notice.
RULES: dict[str, Callable[[str], str]] = {
    "exactly": str,
    "ignoring letter case and the kind of punctuation": _plain,
    "without their folders and file endings": _file,
    "by the names of their folders": _folder,
}


def _best_match(listed: list[str], columns: list[str]) -> tuple[str, dict[str, int]]:
    """The strictest rule that matches most samples one to one, and each sample's column."""
    best_rule, best = "exactly", dict[str, int]()
    possible = min(len(listed), len(columns))
    for rule, key in RULES.items():
        listed_keys, column_keys = list(map(key, listed)), list(map(key, columns))
        listed_uses, column_uses = Counter(listed_keys), Counter(column_keys)
        places = {x: i for i, x in enumerate(column_keys) if x and column_uses[x] == 1}
        matched = {
            name: places[x]
            for name, x in zip(listed, listed_keys, strict=True)
            if x in places and listed_uses[x] == 1
        }
        if len(matched) > len(best):
            best_rule, best = rule, matched
        if len(best) == possible:
            return best_rule, best
    if len(matched := _match_inside(listed, columns)) > len(best):
        return "without the beginning and ending that they share", matched
    return best_rule, best


def _match_inside(listed: list[str], columns: list[str]) -> dict[str, int]:
    """Each sample's column, where the columns are the names between a shared prefix and suffix.

    Just one such prefix and suffix must fit most of the samples.
    """
    uses = Counter(map(_plain, listed))
    names = {_plain(name): name for name in listed if name and uses[_plain(name)] == 1}
    if len(names) <= 2:
        return {}
    by_affixes: dict[tuple[str, str], list[tuple[str, int]]] = defaultdict(list)
    for place, column in enumerate(columns):
        words = _plain(column).split(".", MOST_WORDS)
        for start, end in combinations(range(len(words) + 1), 2):
            if name := names.get(".".join(words[start:end])):
                # Sequencers number the files, as in ctrl_1_S4.
                suffix = re.sub(r"(?<=\bs)\d+", "", ".".join(words[end:]))
                by_affixes[".".join(words[:start]), suffix].append((name, place))
    enough = max(2, min(len(listed), len(columns)) / 2)
    fitting = [dict(x) for x in by_affixes.values() if len(dict(x)) == len(x) > enough]
    return fitting[0] if len(fitting) == 1 else {}


def shared_names(listed: list[str], columns: list[str]) -> int:
    """How many of the `listed` names can be matched to `columns`."""
    return len(_best_match(listed, columns)[1])


def match_samples(
    listed: list[str], columns: list[str], matrix: str, log: ImportLog
) -> dict[str, int]:
    """The position among the `columns` of the file `matrix` of each listed sample that has one."""
    if repeated := [name for name, count in Counter(columns).items() if count > 1]:
        raise EnrichbenchError(f"{matrix}: repeated sample names: {listing(map(repr, repeated))}")
    rule, positions = _best_match(listed, columns)
    if renamed := [f"{columns[i]} is {x}" for x, i in positions.items() if columns[i] != x]:
        log.notice(matrix, f"columns were matched to samples {rule}: {listing(renamed, 3)}")
    return positions
