"""A report is sent to others, so it names files without the folders that they lie in.

Paths reach a report by many ways: options, notices, errors and the tracebacks in logs. So they
are removed at the end, from the finished text. manifest.json and logs/ keep the whole paths.
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from enrichbench.base.files import cache_folder

_PLAIN_NAME = r"""[^\s/\\"'<>&,]{1,255}"""
_NAME_WITH_SPACES = r"""[^\n/\\"'<>&]{1,255}"""
_AFTER_DELIMITER = r"""(?<![^\s"'`“(\[=,:;>|])"""
_AFTER_QUOTE = r"""(?:(?<=["'])|(?<=&#3[49];))"""
# The page's own styles and scripts are no text, and their slashes are no paths.
_CODE = re.compile(r"(<style\b.*?</style>|<script\b(?![^>]*json).*?</script>)", re.DOTALL)


def without_folders(text: str, known: Iterable[str | Path] = ()) -> str:
    """Plain text or HTML in which each absolute path is cut down to its last name.

    A space or a comma ends a path, unless the path is quoted or the folder is part of a `known`
    path, the working or home folder, the cache or Python's installation.
    """
    places = [*known, Path.cwd(), Path.home(), cache_folder(""), sys.prefix]
    # This class splits at either kind of slash, and a report may be remade on another system.
    names = {name for place in places for name in PureWindowsPath(place).parts[1:]}
    any_name = "|".join([*map(_plain_or_in_html, sorted(names)), _PLAIN_NAME])
    # A quote is a delimiter too. Asking for one first dismisses most places in a single step.
    quoted, bare = _AFTER_QUOTE + _folders(_NAME_WITH_SPACES), _folders(any_name)
    folders = re.compile(f"{_AFTER_DELIMITER}(?:{quoted}|{bare})")
    pieces = _CODE.split(text)
    pieces[::2] = [folders.sub("", piece) for piece in pieces[::2]]
    return "".join(pieces)


def _plain_or_in_html(name: str) -> str:
    return "".join(rf"(?:{x}|&#?\w+;)" if x in "&<>'\"" else re.escape(x) for x in name)


def _folders(name: str) -> str:
    """A pattern for all but the last name of a path. In a `repr`, backslashes are doubled."""
    posix = rf"(?:file://)?/(?! )(?:(?:{name})/)+"
    windows = rf"(?:[A-Za-z]:|\\{{2,4}}[\w.-]+)(?:\\\\?|/)(?:(?:{name})(?:\\\\?|/))*"
    return rf"(?:{posix}|{windows})(?=[^\s/\\\"'<&])"


def hide_folders(files: Iterable[Path], known: Iterable[str | Path]) -> None:
    """Rewrite the text files of a report `without_folders`."""
    known = list(known)
    for file in files:
        file.write_text(without_folders(file.read_text(encoding="utf-8"), known), encoding="utf-8")
