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
    by_default
        Whether a benchmark that names no methods runs it. If not, it runs only by name.
    files
        Data files or folders that it reads, from its own file's folder. A change to one has its
        stored results computed again.
    sample_scores
        For a method that scores each sample, a function that `score` calls. It gets the log2
        values as genes by samples, the members as a sparse array of sets by genes, and the method's
        own settings by keyword. It returns sets by samples, with NaN for a set that has no score.
    returns
        `p-value`, or `score` for a method that has none. The larger a score's absolute value, the
        stronger the evidence. Scores rank the sets, and get their p-values by calibration.
    signed
        Its statistic is positive where a set rises in the cases, and negative where it falls.
    z_statistic
        Its statistic is the z of a signed test, which is only one part of the p-value. `analyze`
        then labels a called set up or down only if that test is significant too.
    family
        The group in which tables show it, such as `overlap`, `per-gene` or `network`.
    null
        Its null hypothesis: `competitive`, `self-contained`, `hybrid` or `none`.
    summary
        One line on what it does; by default the docstring's first.
    citation, doi
        Its paper, for the report's references.
    departures, agreement
        Where it departs from an original program, and how closely it was found to agree.
    reconstruction
        It was rebuilt from a description, with no original to check it against.
    ours
        It was developed on enrichbench's own suites, which may flatter it. Leaderboards mark it.

    Returns
    -------
    Callable
        A decorator, which leaves the function as it is and attaches its record.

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
    by_default: bool = True
    files: Sequence[str | Path] = ()
    sample_scores: Callable[..., Any] | None = None

    def __call__(self, function: Function) -> Function:
        """Read the needs and settings from the function's signature, and attach the record."""
        parameters = inspect.signature(function).parameters.values()
        needs = [each for each in parameters if each.kind is not each.KEYWORD_ONLY]
        settings = [each for each in parameters if each.kind is each.KEYWORD_ONLY]
        files = tuple(_beside(function, name) for name in self.files)
        described = self.described()
        described["summary"] = self.summary or (inspect.getdoc(function) or "").partition("\n")[0]
        record = Method(
            name=self.name or function.__name__.replace("_", "-"),
            needs=tuple(each.name for each in needs),
            implementation=Native(function, self.per_case, files),
            own_settings={each.name: _setting(function, each) for each in settings},
            adjusts=self.adjusts,
            optional_needs=tuple(each.name for each in needs if each.default is None),
            gaps=self.gaps,
            by_default=self.by_default,
            sample_scores=self.sample_scores,
            **described,
        )
        setattr(function, RECORD_ATTRIBUTE, record)
        return function


def _beside(function: Callable[..., Any], name: str | Path) -> Path:
    """A declared file, in the function's own folder or, for a notebook, in the working one."""
    module_file = inspect.unwrap(function).__globals__.get("__file__")
    path = (Path(module_file).absolute().parent if module_file else Path.cwd()) / name
    if not path.exists():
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
    """The record that `@method` has attached to a function. A record is returned as it is."""
    record = function if isinstance(function, Method) else getattr(function, RECORD_ATTRIBUTE, None)
    if record is None:
        raise EnrichbenchError(f"{function!r} is not a method; decorate it with @method()")
    return record


def variant(
    base: Callable[..., Any], name: str, settings: Mapping[str, Any], **description: Any
) -> Method:
    """Offer a method under another name, with other defaults.

    Parameters
    ----------
    base
        A function marked with `@method`.
    name
        The variant's name.
    settings
        New defaults for some of the function's keyword-only parameters.
    **description
        Fields of the record that differ, such as `summary` and `citation`.

    Returns
    -------
    Method
        The record. `methods_in` finds it if it is assigned to a name in the module.
    """
    record = record_of(base)
    changed = {k: record.own_settings[k]._replace(default=value) for k, value in settings.items()}
    own_settings = {**record.own_settings, **changed}
    return dataclasses.replace(record, name=name, own_settings=own_settings, **description)


def _is_marked(value: object) -> bool:
    return inspect.isfunction(value) and hasattr(value, RECORD_ATTRIBUTE)


def methods_in(module: ModuleType | str) -> list[Method]:
    """Find the methods that a plugin declares, as `register_methods` returns them.

    Parameters
    ----------
    module
        A module or its name. For a package, every module below it is imported and searched too.

    Returns
    -------
    list of Method
        The record of each `@method` function and `variant` that is defined there.
    """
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
