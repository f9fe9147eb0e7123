"""YAML files into validated records."""

from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import ftfy
import pydantic
import yaml
from yaml.composer import Composer

from enrichbench.base.errors import EnrichbenchError, unknown


class Record(pydantic.BaseModel):
    """A mapping that refuses keys it does not know."""

    model_config = pydantic.ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True
    )


Schema = TypeVar("Schema", bound=pydantic.BaseModel)


_SafeLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_SafeLoader, Composer):
    """Refuses a repeated key, of which PyYAML would keep the last. Dates stay text."""

    # libyaml only parses, as its own composer would crash on deep nesting.
    get_single_node = Composer.get_single_node

    def __init__(self, text: str) -> None:
        _SafeLoader.__init__(self, text)
        Composer.__init__(self)

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node, seen = super().compose_mapping_node(anchor), set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                problem = f"the key {key.value} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return node


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


@lru_cache(maxsize=16)
def _parsed(text: bytes) -> object:
    return yaml.load(ftfy.guess_bytes(text)[0], _Loader)


def read_yaml(path: Path, schema: type[Schema]) -> Schema:
    try:
        content = deepcopy(_parsed(path.read_bytes()))
    except OSError as error:
        cause = "no such file" if isinstance(error, FileNotFoundError) else error.strerror
        raise EnrichbenchError(f"{path}: {cause}") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise EnrichbenchError(f"{path}{line}: not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError):
        raise EnrichbenchError(f"{path}: not valid YAML") from None
    if not isinstance(content, dict):
        raise EnrichbenchError(f"{path}: expected YAML lines of the form `key: value`")
    return validated(content, schema, str(path))


def validated(content: object, schema: type[Schema], source: str) -> Schema:
    try:
        return schema.model_validate(content)
    except pydantic.ValidationError as error:
        # A misspelt key also shows as a missing one; the misspelling is the cause.
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        key = ".".join(map(str, fault["loc"]))
        if fault["type"] == "extra_forbidden" and len(fault["loc"]) == 1:
            raise EnrichbenchError(
                f"{source}: {unknown('key', key, schema.model_fields)}"
            ) from None
        cause = fault["msg"].removeprefix("Value error, ")
        raise EnrichbenchError(": ".join(filter(None, [source, key, cause]))) from None
