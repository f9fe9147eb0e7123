"""The first-party methods. They register through the same hooks as any other plugin."""

from pathlib import Path

from enrichbench.registry import Method, container_methods, hookimpl, methods_in
from enrichbench_methods.control_pool import ControlPool

_PACKAGE = Path(__file__).parent


@hookimpl
def register_methods() -> list[Method]:
    # A wheel has the registry inside the package; a checkout has it at the repository's root.
    root = _PACKAGE if (_PACKAGE / "registry.yaml").exists() else _PACKAGE.parent.parent
    return [*methods_in(__name__), *container_methods(root / "registry.yaml")]


@hookimpl
def register_presets() -> list[Path]:
    return sorted((_PACKAGE / "presets").glob("*.yaml"))


@hookimpl
def register_protocols() -> list[type]:
    return [ControlPool]


@hookimpl
def register_hints() -> list[tuple[str, str]]:
    remedy = "in enrichbench's repository, pip install ./plugins/enrichbench-python-tools"
    return [(name, remedy) for name in ("gsea@gseapy", "prerank@blitzgsea", "ulm@decoupler")]
