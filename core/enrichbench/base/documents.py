"""YAML files into validated records."""

from pathlib import Path
from typing import Any, TypeVar

import pydantic
import yaml
from yaml.composer import Composer

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.base.files import decoded, read_at_most

MAX_MEGABYTES = 1
# An alias counts as all that it stands for, since a few nested ones can stand for billions.
MAX_VALUES = 100_000
MAX_CHARACTERS = 2_000_000
# PyYAML takes quadratic time over a long number.
MAX_CHARACTERS_IN_A_VALUE = 20_000


class Record(pydantic.BaseModel):
    """A mapping that refuses keys it does not know."""

    model_config = pydantic.ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True
    )


Schema = TypeVar("Schema", bound=pydantic.BaseModel)


_SafeLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _TooLarge(Exception):
    """A document is past one of the limits, which the message names."""


class _Loader(_SafeLoader, Composer):
    """Refuses a document past the limits, and a repeated key, of which PyYAML would keep the last.

    Dates stay text.
    """

    # libyaml only parses, as its own composer would crash on deep nesting.
    get_single_node = Composer.get_single_node

    def __init__(self, text: str) -> None:
        _SafeLoader.__init__(self, text)
        Composer.__init__(self)
        self._values = self._characters = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        is_alias = self.check_event(yaml.AliasEvent)
        node = Composer.compose_node(self, parent, index)
        self._count(node, with_content=is_alias)
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = Composer.compose_mapping_node(self, anchor)
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"the key {key.value} is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return node

    def _count(self, node: Any, with_content: bool) -> None:
        self._values += 1
        if isinstance(node, yaml.ScalarNode):
            self._characters += len(node.value)
            if len(node.value) > MAX_CHARACTERS_IN_A_VALUE:
                raise _TooLarge(f"a value of over {MAX_CHARACTERS_IN_A_VALUE:,} characters")
        elif node.end_mark is None:
            raise _TooLarge("an alias within the value that it stands for")
        elif with_content:
            is_mapping = isinstance(node, yaml.MappingNode)
            for child in (x for pair in node.value for x in pair) if is_mapping else node.value:
                self._count(child, with_content)
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            raise _TooLarge(
                f"over {MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters, counting each "
                "alias as what it stands for"
            )


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read_yaml(path: Path, schema: type[Schema]) -> Schema:
    """A file's record. Every fault is an `EnrichbenchError` that names the file."""
    try:
        content = yaml.load(decoded(read_at_most(path, MAX_MEGABYTES)), _Loader)
    except OSError as error:
        cause = "no such file" if isinstance(error, FileNotFoundError) else error.strerror
        raise EnrichbenchError(f"{path}: {cause}") from None
    except _TooLarge as error:
        raise EnrichbenchError(f"{path}: too large, as it has {error}") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise EnrichbenchError(f"{path}{line}: not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError):
        raise EnrichbenchError(f"{path}: not valid YAML") from None
    if not isinstance(content, dict):
        raise EnrichbenchError(f"{path}: expected YAML lines of the form `key: value`")
    return validated(content, schema, str(path))


def validated(content: object, schema: type[Schema], source: str) -> Schema:
    """The content as a record, or an `EnrichbenchError` with its `source` and its first fault."""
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
