"""A method that is one function in an R file, as in `--methods mine.R`.

The function's signature is read from the text. So listing its settings runs none of its code, and
needs no R on a machine where the method is to run in a container.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pydantic

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.registry.containers import MethodEntry, setting_of
from enrichbench.registry.records import Container, Description, Image, Method, Setting

R_DISPATCHER = "{kit}/dispatch.R"
# An image with neither a folder nor a reference stands for a plugin's image of that name.
R_IMAGE = Image("r")
# These are Python objects, which have no form in a job folder.
PYTHON_NEEDS = ("given", "members", "memo")
COMMENT_KEYS = (*Description().described(), "adjusts", "gaps", "files")

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)
    | [rR](?P<quote>["'])(?P<dashes>-*)[(\[{].*?[)\]}](?P=dashes)(?P=quote)
    | "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' | `[^`]*` | %[^%\n]*%
    | [\w.]+ | <- | \S""",
    re.VERBOSE | re.DOTALL,
)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?L?|[-+]?Inf")
_LOGICALS = {"TRUE": True, "T": True, "FALSE": False, "F": False}


class _Token(NamedTuple):
    """A word or sign of R code, how many brackets are open around it, and where it starts."""

    text: str
    depth: int
    start: int


def method_in_r_file(path: Path, source: str) -> Method:
    """The method that the file at `path` defines. `source` is its text."""
    tokens = list(_tokens(source))
    functions = _functions(tokens)
    # A file's name may have hyphens, where an R name has underscores or dots.
    spellings = (path.stem.replace("-", sign) for sign in "-_.")
    name = next((each for each in spellings if each in functions), None)
    if name is None:
        raise EnrichbenchError(
            f"{path}: the method must have the file's name, as in {path.stem.replace('-', '_')} <- "
            f"function(de, genes, sets). Functions in it: {listing(functions) or 'none'}."
        )
    at = functions[name]
    declared = _declarations(source[: tokens[at].start])
    helpers = [each.strip() for each in declared.pop("files", "").split(",") if each.strip()]
    files = _files(path, helpers, tokens)
    needs, optional, settings = _signature(path, _parameters(tokens[at + 3 :]))
    command = ("Rscript", "--vanilla", R_DISPATCHER, "{adapter}", name)
    entry = _entry(path, {"command": command, "needs": needs, **declared})
    try:
        return Method(
            path.stem.replace("_", "-"),
            entry.needs,
            Container(R_IMAGE, command, files),
            settings,
            adjusts=entry.adjusts,
            optional_needs=tuple(optional),
            gaps=entry.gaps,
            **entry.described(),
        )
    except EnrichbenchError as error:
        raise EnrichbenchError(f"{path}: {error}") from None


def _entry(path: Path, fields: dict[str, Any]) -> MethodEntry:
    """The declarations, checked as those of a registry file are. There `null` is `hypothesis`."""
    named = {"hypothesis" if key == "null" else key: value for key, value in fields.items()}
    try:
        return pydantic.TypeAdapter(MethodEntry).validate_python(named)
    except pydantic.ValidationError as error:
        fault = error.errors()[0]
        key = str(fault["loc"][0]).replace("hypothesis", "null")
        raise EnrichbenchError(f"{path}: {key}: {fault['msg']}") from None


def _tokens(source: str) -> Iterator[_Token]:
    """The code without its comments. A bracket has the depth of what lies outside it."""
    depth = 0
    for match in _TOKEN.finditer(source):
        if match["comment"]:
            continue
        if match[0] in (")", "]", "}"):
            depth -= 1
        yield _Token(match[0].strip("`"), depth, match.start())
        if match[0] in ("(", "[", "{"):
            depth += 1


def _functions(tokens: list[_Token]) -> dict[str, int]:
    """The functions at the top level, each with the position of its name in its last definition."""
    triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
    return {
        name.text: at
        for at, (name, sign, keyword) in enumerate(triples)
        if name.depth == 0 and sign.text in ("<-", "=") and keyword.text in ("function", "\\")
    }


def _parameters(tokens: list[_Token]) -> dict[str, list[str]]:
    """The tokens of each parameter's default. `tokens` start at the opening parenthesis."""
    parts: list[list[str]] = [[]]
    for token in tokens[1:]:
        if token.depth == 0:
            break
        if token.depth == 1 and token.text == ",":
            parts.append([])
        else:
            parts[-1].append(token.text)
    return {part[0]: part[2:] for part in parts if part and part[0] != "..."}


def _signature(
    path: Path, parameters: dict[str, list[str]]
) -> tuple[list[str], list[str], dict[str, Setting]]:
    """The needs, those of them that are optional, and the settings."""
    # It is imported late, as reading stored records can do without it.
    from enrichbench.needs.table import NEEDS

    offered = [name for name in NEEDS if name not in PYTHON_NEEDS]
    needs, optional, settings = [], [], {}
    for name, default in parameters.items():
        if not default:
            if name not in offered:
                fault = unknown("need", name, offered)
                raise EnrichbenchError(f"{path}: {fault} To make it a setting, give it a default.")
            needs.append(name)
        elif default == ["NULL"] and name in offered:
            needs.append(name)
            optional.append(name)
        elif setting := _setting(name, default):
            settings[name] = setting
    return needs, optional, settings


def _setting(name: str, default: list[str]) -> Setting | None:
    """A parameter as a setting; or None if its default is an expression, which is left to R."""
    if (value := _constant("".join(default))) is not None:
        return setting_of(name, value)
    # As with R's match.arg(), c("a", "b") lists the choices, of which the first is the default.
    choices = [_constant(each) for each in default[2:-1:2]]
    if default[:2] == ["c", "("] and choices and all(isinstance(x, str) for x in choices):
        return Setting(choices[0], Literal[tuple(choices)])
    return None


def _constant(code: str) -> Any:
    """The value of a logical, a number or a text. Anything else gives None."""
    if _NUMBER.fullmatch(code):
        return int(float(code[:-1])) if code.endswith("L") else float(code)
    if code.startswith(("'", '"')):
        try:
            return ast.literal_eval(code)
        except (SyntaxError, ValueError):
            return None
    return _LOGICALS.get(code)


def _declarations(before: str) -> dict[str, str]:
    """What the comments just above the function say: `# family: overlap` or `#' @family overlap`.

    The first line that is neither is the summary.
    """
    declared: dict[str, str] = {}
    summary = ""
    for line in reversed(before.rstrip().splitlines()):
        if not line.lstrip().startswith("#"):
            break
        text = line.lstrip("#' \t").rstrip()
        match = re.fullmatch(r"@(\w+)\s+(.*)|(\w+):\s*(.*)", text)
        key = (match[1] or match[3]).lower() if match else ""
        if match and key in COMMENT_KEYS:
            declared[key] = match[2] or match[4] or ""
        elif text and not text.startswith(("@", "!")):
            summary = text
    return {"summary": summary, **declared}


def _files(path: Path, declared: list[str], tokens: list[_Token]) -> tuple[Path, ...]:
    """The file itself, then the files beside it that it declares or that it gives to source()."""
    triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
    sourced = [_constant(c.text) for a, b, c in triples if (a.text, b.text) == ("source", "(")]
    names = [Path(name) for name in (*declared, *sourced) if isinstance(name, str)]
    for name in names:
        if len(name.parts) != 1 or not (path.parent / name).is_file():
            raise EnrichbenchError(
                f"{path}: it uses {name}, which must be a file in its own folder"
            )
    return tuple(
        dict.fromkeys((path.parent / name).absolute() for name in [Path(path.name), *names])
    )
