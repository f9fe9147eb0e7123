"""Matching a sheet's samples to a matrix's columns: by name, never by position."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import combinations

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.import_log import ImportLog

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


RULES: dict[str, Callable[[str], str]] = {
    "exactly": str,
    "ignoring letter case and the kind of punctuation": _plain,
    "without their folders and file endings": _file,
    "by the names of their folders": _folder,
}


def _pairs(listed: list[str], columns: list[str]) -> tuple[str, dict[str, int]]:
    """The strictest rule that matches most samples one to one, and each sample's column."""
    best: tuple[str, dict[str, int]] = "exactly", {}
    for rule, key in RULES.items():
        ours, theirs = [key(name) for name in listed], [key(name) for name in columns]
        uses = Counter(ours), Counter(theirs)
        places = {name: i for i, name in enumerate(theirs) if name and uses[1][name] == 1}
        pairs = {
            name: places[k]
            for name, k in zip(listed, ours, strict=True)
            if k in places and uses[0][k] == 1
        }
        if len(pairs) > len(best[1]):
            best = rule, pairs
    if len(best[1]) < len(listed) and len(pairs := _within(listed, columns)) > len(best[1]):
        return "without the beginning and ending that they share", pairs
    return best


def _within(listed: list[str], columns: list[str]) -> dict[str, int]:
    """Most of the samples, if just one way of surrounding their names gives columns."""
    uses = Counter(map(_plain, listed))
    names = {_plain(name): name for name in listed if name and uses[_plain(name)] == 1}
    frames: dict[tuple[str, str], list[tuple[str, int]]] = defaultdict(list)
    for place, column in enumerate(columns if len(names) > 2 else ()):
        words = _plain(column).split(".", MOST_WORDS)
        for start, end in combinations(range(len(words) + 1), 2):
            if name := names.get(".".join(words[start:end])):
                # Sequencers number the files, as in ctrl_1_S4.
                after = re.sub(r"(?<=\bs)\d+", "", ".".join(words[end:]))
                frames[".".join(words[:start]), after].append((name, place))
    single = [dict(x) for x in frames.values() if len(dict(x)) == len(x) > max(2, len(listed) / 2)]
    return single[0] if len(single) == 1 else {}


def shared_names(listed: list[str], columns: list[str]) -> int:
    return len(_pairs(listed, columns)[1])


def match_samples(
    listed: list[str],
    needed: list[str],
    columns: list[str],
    sources: tuple[str, str],
    log: ImportLog,
) -> list[int]:
    """The column of each of the `needed` samples, which are among those `listed` in the sheet."""
    matrix, sheet = sources
    for names, source in ((columns, matrix), (listed, sheet)):
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise EnrichbenchError(
                f"{source}: repeated sample names: {listing(map(repr, repeated))}"
            )
    rule, pairs = _pairs(listed, columns)
    taken = set(pairs.values())
    unlisted = [name for i, name in enumerate(columns) if i not in taken]
    if absent := [name for name in needed if name not in pairs]:
        also = f"; not in the sheet: {listing(unlisted)}" if unlisted else ""
        raise EnrichbenchError(
            f"{sheet}: its samples do not match {matrix}; not in the matrix: "
            f"{listing(absent)}{also}"
        )
    if renamed := [f"{columns[i]} is {name}" for name, i in pairs.items() if columns[i] != name]:
        log.notice(matrix, f"columns were matched to samples {rule}: {listing(renamed, 3)}")
    if unlisted:
        text = f"{counted(len(unlisted), 'column')} not in {sheet} left out"
        log.notice(matrix, f"{text}: {listing(unlisted)}")
    return [pairs[name] for name in needed]
