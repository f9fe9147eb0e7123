"""A scorecard's seal: a digest of all the rest, which shows damage and casual edits."""

from typing import Any

from enrichbench.base.digests import digest

# Version 1 left out of its seal every value that was the default at the time.
_VERSION_1_DEFAULTS: dict[str, Any] = {
    "format_version": 1,
    "method": {
        **dict.fromkeys(("null", "summary", "citation", "doi"), ""),
        **dict.fromkeys(("control", "reconstruction", "signed", "published"), False),
        **dict.fromkeys(("network", "code", "image"), None),
        "family": "other",
        "returns": "p-value",
        "needs": [],
        "origin": dict.fromkeys(("requirement", "file", "sha256", "source"), ""),
        "settings": {},
        "versions": {},
    },
    "identity": {
        "scoring": {
            "top": 20,
            "missing_as_one": False,
            "null_on_true_sets": False,
            "weigh": "diseases",
            "order": ["specific_gain", "power"],
        }
    },
}


def seal_of(content: dict[str, Any]) -> str:
    """The seal that a card with this JSON content should have."""
    rest = {key: value for key, value in content.items() if key != "seal"}
    return digest(_without(rest, _VERSION_1_DEFAULTS) if rest["format_version"] == 1 else rest)


def _without(content: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    kept = {}
    for key, value in content.items():
        default = defaults.get(key, ...)
        if isinstance(value, dict) and isinstance(default, dict) and default:
            kept[key] = _without(value, default)
        elif value != default:
            kept[key] = value
    return kept
