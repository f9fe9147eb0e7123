"""Options in messages, in a form that works when it is pasted into a shell."""

import re
import shlex


def pasteable(option: str) -> str:
    """An option and its value, such as `--id-column Gene name`, with any quotes that it needs."""
    flag, _, value = option.partition(" ")
    if re.fullmatch(r"\w[\w.,=-]*", value):
        return option
    # Windows knows only double quotes, within which other shells still expand these characters.
    if re.search(r'[$`!"]|\\(\\|$)', value):
        return f"{flag} {shlex.quote(value)}"
    return f'{flag} "{value}"'
