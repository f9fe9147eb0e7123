"""Bytes into text, and YAML files into validated records."""

from pathlib import Path
from typing import TypeVar

import charset_normalizer
import pydantic
import yaml

from enrichbench.base.errors import EnrichbenchError, unknown

# Columns of numbers look chaotic beside prose; the default takes true minus signs for garbage.
MOST_CHAOS = 0.5


class Record(pydantic.BaseModel):
    """A mapping that refuses keys it does not know."""

    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


Schema = TypeVar("Schema", bound=pydantic.BaseModel)


def encoding_of(content: bytes) -> str | None:
    """The encoding of a text, or None if the bytes are not text."""
    match = charset_normalizer.from_bytes(content, threshold=MOST_CHAOS).best()
    return None if match is None else match.encoding


def read_yaml(path: Path, schema: type[Schema]) -> Schema:
    try:
        written = path.read_bytes()
        content = yaml.safe_load(written.decode(encoding_of(written) or "utf-8"))
    except OSError as error:
        cause = "no such file" if isinstance(error, FileNotFoundError) else error.strerror
        raise EnrichbenchError(f"{path}: {cause}") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise EnrichbenchError(f"{path}{line}: not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, UnicodeError, RecursionError):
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
