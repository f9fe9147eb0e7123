"""Which methods an analysis runs, how they are checked, and where they run."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.labels import parse_label
from enrichbench.engine.execute import Engine
from enrichbench.engine.executor import InProcess
from enrichbench.engine.plan import Execution
from enrichbench.engine.progress import Watcher
from enrichbench.engine.store import MemoryStore
from enrichbench.registry.contestants import CALIBRATE, Choice, MethodConfig, resolve
from enrichbench.registry.discovery import Registry
from enrichbench.registry.presets import Preset
from enrichbench.registry.records import USUAL_LABELLINGS
from enrichbench.workflows.options import given


@dataclass(frozen=True, eq=False)
class ChosenMethods:
    """The methods of an analysis.

    Attributes
    ----------
    configs
        The methods with their settings.
    calibrate
        The user's number of labellings, or None for the usual.
    trusted
        By label, why a method's p-values are taken as they are unless the user says otherwise.
    quick_settings
        The settings of the runs that calibrate a method.
    """

    configs: Sequence[MethodConfig]
    calibrate: int | None
    trusted: Mapping[str, str]
    quick_settings: Mapping[str, Any]

    def labellings(self, config: MethodConfig) -> int:
        """How many permuted labellings calibrate this method; 0 if it is not calibrated."""
        if config.calibrate:
            return config.calibrate
        if self.calibrate is not None:
            return self.calibrate
        return 0 if config.label in self.trusted else USUAL_LABELLINGS

    def shows_error_rates_only(self, config: MethodConfig) -> bool:
        """Whether the method is not calibrated, but still runs on a few null cases."""
        return self.calibrate is None and not self.labellings(config)

    def engine(self, execution: Execution, watcher: Watcher) -> Engine:
        """An engine that suits the amount of work.

        The default method takes less time than it would to start a worker or to read its code for
        a key in the cache. So it is not stored, and runs in this process unless limits are set.
        """
        is_default = all(config.label in self.trusted for config in self.configs)
        if not is_default or self.calibrate:
            return Engine(execution, watcher)
        if execution.needs_workers:
            return Engine(execution, watcher, store=MemoryStore())
        return Engine(execution, Watcher(), InProcess(), MemoryStore())


def choose_methods(
    methods: str | Iterable[Choice] | None,
    calibrate: int | None,
    settings: Mapping[str, Any],
    networks: Sequence[str],
    preset: Preset,
    registry: Registry,
) -> ChosenMethods:
    """The user's methods, or else the preset's. `settings` go to each method that has them."""
    if calibrate is not None:
        try:
            calibrate = CALIBRATE.parse(calibrate)
        except ValueError as error:
            raise EnrichbenchError(f"calibrate: {error}") from None
    usual = preset.methods or []
    configs = resolve(usual if methods is None else methods, registry, networks, settings)
    if calibrate:
        configs = [_with_labellings(config, calibrate) for config in configs]
    reason = preset.trusted_because or "it is the default method"
    trusted = dict.fromkeys(usual[:1], reason)
    quick_settings = preset.settings | given(settings)
    return ChosenMethods(configs, calibrate, trusted, quick_settings)


def _with_labellings(config: MethodConfig, count: int) -> MethodConfig:
    """A method that is always calibrated takes the user's number, unless its label has one."""
    _, asked = parse_label(config.label)
    if config.calibrate and "calibrate" not in asked:
        return replace(config, calibrate=count)
    return config
