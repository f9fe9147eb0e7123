"""The levels of a column of categories, such as groups, genotypes or diseases."""

import re
import unicodedata
from collections.abc import Iterable

from enrichbench.base.errors import EnrichbenchError

# Punctuation that only joins words. After a word it may be a sign, as in ER- or day-1.
_JOINER = re.compile(r"(?<=[^\W\d_])[-_.](?=[^\W\d_])|(?<=[^\W\d_])_(?=\d)|\.$")
_PLAIN_NUMBER = re.compile(r"[-+]?\d{1,12}(\.\d+)?")
# Genotypes such as Aa and aa, or AaBb and aabb, differ in letter case alone.
_ALLELES = re.compile(r"(?:([a-z])\1)+", re.IGNORECASE)
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-"))


def spelling_key(label: str) -> str:
    """What is left of a label without letter case, spaces and the punctuation between words.

    Two labels with the same key differ only in spelling: `Wild type` and `wild-type`, or `6` and
    `6.0`.
    """
    text = unicodedata.normalize("NFKC", label).translate(_DASHES)
    text = _JOINER.sub("", re.sub(r"\s", "", text))
    if _PLAIN_NUMBER.fullmatch(text):
        return repr(float(text))
    return text if _ALLELES.fullmatch(text) else text.casefold()


def require_one_spelling(labels: Iterable[str], column: str, source: object) -> None:
    """Refuse labels that differ only in spelling, as a slip would make a level of its own.

    `column` and `source` name the column and its file in the message.
    """
    seen: dict[str, str] = {}
    for label in sorted(set(labels)):
        first = seen.setdefault(spelling_key(label), label)
        if first != label:
            raise EnrichbenchError(
                f"{source}: {first!r} and {label!r} in the column {column} are spelt almost "
                "alike; spell them alike, or rename one if they differ"
            )
