"""The hidden command `call`, through which the R package uses the public functions.

It reads `request.json` in a folder, and writes `reply.json` there. Each value is an object with a
`kind`. Floats lie in files of their own, as little-endian doubles, so that no digit is lost. A
reply's other columns list their distinct values, with each row's place among them in a file.
"""

import inspect
import json
import uuid
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import enrichbench
from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.cli.display import watched
from enrichbench.model import Floats
from enrichbench.workflows.options import ExecutionOptions

FUNCTIONS = ("analyze", "leaderboard", "run", "score")


def answer_request(folder: Path) -> None:
    """Call the function that the folder's request names, and write the table or the error."""
    request = json.loads((folder / "request.json").read_bytes())
    arguments = {name: _decoded(value, folder) for name, value in request["arguments"].items()}
    try:
        table = _call(request["function"], arguments)
    except EnrichbenchError as error:
        reply: dict[str, Any] = {"error": str(error)}
    else:
        others = table.tables if isinstance(table, enrichbench.Analysis) else {}
        reply = {
            "table": _encoded_frame(table, folder),
            "tables": {name: _encoded_frame(each, folder) for name, each in others.items()},
            "attributes": table.attrs,
        }
    (folder / "reply.json").write_text(json.dumps(reply, default=str), encoding="utf-8")


def _call(name: str, arguments: dict[str, Any]) -> pd.DataFrame:
    if name not in FUNCTIONS:
        raise unknown("function", name, FUNCTIONS)
    function = getattr(enrichbench, name)
    parameters = inspect.signature(function).parameters
    known = set(parameters) - {"watcher", "execution"}
    if "execution" in parameters:
        known |= set(ExecutionOptions.__annotations__)
    if strangers := sorted(arguments.keys() - known):
        raise unknown("argument", strangers[0], known)
    return watched(function, **arguments) if "watcher" in parameters else function(**arguments)


def _decoded(value: dict[str, Any], folder: Path) -> Any:
    match value["kind"]:
        case "plain":
            return value["value"]
        case "floats":
            return np.fromfile(folder / value["file"], dtype="<f8")
        case "matrix":
            shape = len(value["rows"]), len(value["columns"])
            numbers = _decoded(value["values"], folder).reshape(shape, order="F")
            return pd.DataFrame(numbers, value["rows"], value["columns"])
        case "series":
            return pd.Series(_decoded(value["values"], folder), value["rows"])
        case "frame":
            columns = [pd.Series(_decoded(each, folder), value["rows"]) for each in value["values"]]
            return pd.concat(columns, axis=1).set_axis(value["columns"], axis=1)
        case "list":
            return [_decoded(each, folder) for each in value["values"]]
    raise EnrichbenchError(f"the R package sent a {value['kind']}; update the program")


def _encoded_frame(table: pd.DataFrame, folder: Path) -> dict[str, Any]:
    """A table by columns. Its index becomes row names if it has a name, as `gene_set` does."""
    return {
        "rows": list(map(str, table.index)) if table.index.name else None,
        "columns": list(map(str, table.columns)),
        "values": [_encoded_column(column, folder) for _, column in table.items()],
    }


def _encoded_column(column: pd.Series, folder: Path) -> dict[str, Any]:
    content = pd.api.types.infer_dtype(column, skipna=True)
    if content in ("floating", "integer", "mixed-integer-float"):
        return {"kind": "floats", "file": _saved(column.to_numpy("<f8", na_value=np.nan), folder)}
    kind, convert = ("logical", bool) if content == "boolean" else ("character", str)
    # JSON is slow to read in R, and most texts repeat, so each is written once.
    codes, distinct = pd.factorize(column)
    places = np.where(codes < 0, np.nan, codes + 1).astype("<f8")
    return {"kind": kind, "values": list(map(convert, distinct)), "file": _saved(places, folder)}


def _saved(numbers: Floats, folder: Path) -> str:
    """Write numbers to a new file in the folder, and return its name."""
    name = uuid.uuid4().hex
    numbers.tofile(folder / name)
    return name
