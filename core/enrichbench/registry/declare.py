"""Declaring native methods."""

import dataclasses
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, get_type_hints

from enrichbench.base.errors import EnrichbenchError
from enrichbench.registry.records import Description, Method, Native, Setting

Function = TypeVar("Function", bound=Callable[..., Any])
RECORD_ATTRIBUTE = "enrichbench_method"


@dataclasses.dataclass(frozen=True, eq=False, kw_only=True)
class method(Description):
    """Mark a function as a method: its parameters are needs, its keyword-only ones settings.

    Parameters
    ----------
    name
        By default the function's, with hyphens for underscores.
    per_case
        The function gets one case as pandas objects, and returns p-values by set name. Otherwise
        it gets arrays with a row for each case, and returns p-values or a `Result`.
    adjusts
        It handles any linear model. If not, and it reads the samples, it gets only two groups
        without covariates.
    gaps
        It handles missing values in `expression`. If not, it gets only the complete genes.
    files
        Data files or folders that it reads, from its own file's folder. A change to one has its
        stored results computed again.
    returns
        `p-value`, or `score` for a method that has none. The larger a score's absolute value, the
        stronger the evidence. Scores rank the sets, and get their p-values by calibration.
    signed
        Its statistic is positive where a set rises in the cases, and negative where it falls.
    family, null, summary, citation, doi, departures, agreement, reconstruction
        Its description. `summary` is by default the docstring's first line.

    Examples
    --------
    >>> @method(per_case=True)
    ... def smallest(genes, sets):
    ...     return {name: min(1, len(ids) * genes.p[ids].min()) for name, ids in sets.items()}
    """

    name: str | None = None
    per_case: bool = False
    adjusts: bool = False
    gaps: bool = False
    files: Sequence[str | Path] = ()

    def __call__(self, function: Function) -> Function:
        parameters = inspect.signature(function).parameters.values()
        needs = [each for each in parameters if each.kind is not each.KEYWORD_ONLY]
        described = self.described()
        described["summary"] = self.summary or (inspect.getdoc(function) or "").partition("\n")[0]
        record = Method(
            self.name or function.__name__.replace("_", "-"),
            tuple(each.name for each in needs),
            Native(function, self.per_case, tuple(_beside(function, x) for x in self.files)),
            {p.name: _setting(function, p) for p in parameters if p.kind is p.KEYWORD_ONLY},
            self.adjusts,
            tuple(each.name for each in needs if each.default is None),
            self.gaps,
            **described,
        )
        setattr(function, RECORD_ATTRIBUTE, record)
        return function


def _beside(function: Callable[..., Any], name: str | Path) -> Path:
    own = inspect.unwrap(function).__globals__.get("__file__", "notebook")
    if not (path := Path(own).absolute().parent / name).exists():
        raise EnrichbenchError(f"{function.__name__}: files: there is no {path}")
    return path


def _setting(function: Callable[..., Any], parameter: inspect.Parameter) -> Setting:
    if parameter.default is parameter.empty:
        raise EnrichbenchError(f"{function.__name__}: setting {parameter.name} needs a default")
    annotation = parameter.annotation
    if isinstance(annotation, str):
        annotation = get_type_hints(function, include_extras=True)[parameter.name]
    unannotated = annotation is parameter.empty
    return Setting(parameter.default, type(parameter.default) if unannotated else annotation)


def record_of(function: Callable[..., Any] | Method) -> Method:
    record = function if isinstance(function, Method) else getattr(function, RECORD_ATTRIBUTE, None)
    if record is None:
        raise EnrichbenchError(f"{function!r} is not a method; decorate it with @method()")
    return record


def variant(
    base: Callable[..., Any], name: str, settings: Mapping[str, Any], **description: Any
) -> Method:
    """Another name for `base` under other defaults. `description` replaces fields of its record."""
    record = record_of(base)
    changed = {k: record.own_settings[k]._replace(default=value) for k, value in settings.items()}
    own_settings = {**record.own_settings, **changed}
    return dataclasses.replace(record, name=name, own_settings=own_settings, **description)


def _is_marked(value: object) -> bool:
    return inspect.isfunction(value) and hasattr(value, RECORD_ATTRIBUTE)


def methods_in(module: ModuleType | str) -> list[Method]:
    """The methods declared in a module or, for a package, in any module below it."""
    root = importlib.import_module(module) if isinstance(module, str) else module
    below = pkgutil.walk_packages(getattr(root, "__path__", []), f"{root.__name__}.")
    found: dict[int, Method] = {}
    for each in [root, *(importlib.import_module(info.name) for info in below)]:
        for value in vars(each).values():
            if isinstance(value, Method):
                found[id(value)] = value
            # A method imported from elsewhere, to build on it, is not this module's.
            elif _is_marked(value) and value.__module__ == each.__name__:
                found[id(value)] = record_of(value)
    return list(found.values())
