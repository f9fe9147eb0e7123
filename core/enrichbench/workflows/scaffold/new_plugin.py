"""`new-plugin`: an installable package with a small working method."""

import importlib.util
import re
import shutil
from pathlib import Path
from typing import NamedTuple

from enrichbench import __version__
from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.registry.discovery import discover

TEMPLATES = Path(__file__).parent / "templates"
LONGEST_NAME = 40


class Language(NamedTuple):
    """A language's folders of templates, its method's file, and a paragraph of its README."""

    folders: tuple[str, ...]
    source: str
    note: str


_IMAGE = (
    "It runs in a Docker image, built on first use; `registry.yaml` has its needs and settings."
)
LANGUAGES = {
    "python": Language(("python",), "method.py", "The next run picks up an edit by itself."),
    "r": Language(
        ("container", "r"),
        "image/adapters/method.R",
        f"{_IMAGE}\nAdd packages in `image/Dockerfile`, or use your own R with `--runtime local`.",
    ),
    "cpp": Language(
        ("container", "cpp"),
        "image/method.cpp",
        f"{_IMAGE}\nAfter an edit, the next run compiles it again.",
    ),
}


PYTHON_IN_CONTAINER = Language(
    ("container", "python-container"),
    "image/adapters/method.py",
    f"{_IMAGE}\nAdd packages in `image/requirements.txt`; they need not fit enrichbench's.",
)


def new_plugin(
    name: str, language: str = "python", *, container: bool = False, parent: str | Path = "."
) -> Path:
    """Write an installable package with a small working method.

    Parameters
    ----------
    name
        The name of the new method.
    language
        The language that it is written in: `"python"`, `"r"` or `"cpp"`.
    container
        Whether a Python method runs in an image of its own, as the others always do.
    parent
        Where to make the folder `enrichbench-NAME`.

    Returns
    -------
    pathlib.Path
        The package's folder.

    Examples
    --------
    >>> enrichbench.new_plugin("mine").name
    'enrichbench-mine'
    """
    if language not in LANGUAGES:
        raise unknown("language", language, LANGUAGES)
    package = f"enrichbench_{name.lower().replace('-', '_')}"
    _require_usable_name(name, package)
    chosen = PYTHON_IN_CONTAINER if container and language == "python" else LANGUAGES[language]
    folder = Path(parent) / f"enrichbench-{name}"
    major, minor, *_ = __version__.split(".")
    # The templates, and the names of their files, have these words between double underscores.
    words = {"NAME": name, "PACKAGE": package, "SOURCE": chosen.source, "NOTE": chosen.note}
    words["VERSIONS"] = f">={major}.{minor},<{int(major) + 1}"

    def filled(text: str) -> str:
        return re.sub(f"__({'|'.join(words)})__", lambda match: words[match[1]], text)

    try:
        folder.mkdir()
    except FileExistsError:
        raise EnrichbenchError(f"{folder} exists already; choose another name") from None
    except OSError as error:
        raise EnrichbenchError(f"cannot make {folder}: {error.strerror}") from None
    try:
        for root in (TEMPLATES / each for each in ("common", *chosen.folders)):
            for template in root.rglob("*.in"):
                target = folder / filled(str(template.relative_to(root).with_suffix("")))
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_text(filled(template.read_text("utf-8")), "utf-8")
    except BaseException:
        # The folder was made just now, so nothing in it is the user's.
        shutil.rmtree(folder)
        raise
    return folder


def _require_usable_name(name: str, package: str) -> None:
    # One name must serve for a method, a distribution, a module and an image.
    if len(name) > LONGEST_NAME or not re.fullmatch(r"[A-Za-z]([-_]?[A-Za-z0-9])*", name):
        raise EnrichbenchError(
            f"{name!r} cannot name a plugin; use up to {LONGEST_NAME} letters, digits and single "
            "inner hyphens or underscores, starting with a letter, as in my-method"
        )
    if name.lower() in map(str.lower, discover().methods):
        raise EnrichbenchError(f"there is a method called {name!r} already; choose another name")
    if importlib.util.find_spec(package):
        raise EnrichbenchError(f"the package {package} is installed already; choose another name")
