"""All that an analysis's folder holds, in memory."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.engine.progress import Watcher
from enrichbench.model import Bools
from enrichbench.output.collections import Tables
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS, WORKBOOK
from enrichbench.output.manifest import Manifest, read_manifest
from enrichbench.output.tables import read_context
from enrichbench.output.upgrading import upgraded
from enrichbench.workflows.outputs import write_outputs

COMMAND = "analyze"
# The columns that tell the rows of the results apart.
ROW_KEYS = ["contrast", "collection", "method", "gene_set"]


@dataclass(frozen=True, eq=False)
class AnalysisRecord:
    """The manifest, the tables by name, and the `files` of p-values and logs by relative path."""

    manifest: Manifest
    tables: Tables
    files: Mapping[str, bytes]

    @classmethod
    def read(cls, folder: Path) -> Self:
        manifest = read_manifest(folder)
        if manifest.command != COMMAND:
            raise EnrichbenchError(
                f"{folder}: these are results of {manifest.command}, not analyze"
            )
        tables = upgraded(manifest, read_context(folder, LAYOUTS[COMMAND].required))
        return cls(manifest, tables, method_files(folder))

    def save(self, folder: str | Path, report: bool, figures: str, excel: bool) -> None:
        """Write the whole folder."""
        output = analysis_output(folder, figures)
        with output.staging() as staged:
            for name, content in self.files.items():
                (staged / name).parent.mkdir(parents=True, exist_ok=True)
                (staged / name).write_bytes(content)
            self.complete(output, report, excel)

    def complete(
        self, output: Output, report: bool, excel: bool, watcher: Watcher | None = None
    ) -> None:
        """Write all but the `files` into a folder that is being staged."""
        if excel:
            from enrichbench.reports.analysis.workbook import write_workbook

            write_workbook(output.staged / WORKBOOK, self.manifest, self.tables)
        write_outputs(output, self.manifest, self.tables, watcher, report=report)

    @property
    def recommended(self) -> str | None:
        """The label of the recommended method, for the first contrast and collection with one."""
        methods = self.tables["methods"]
        return next(iter(methods.loc[methods["recommended"], "method"]), None)

    def has_rows(self, frame: pd.DataFrame) -> Bools:
        """Which rows of a frame are among its results, going by their names and p-values."""
        rows = as_columns(frame)
        columns = [name for name in (*ROW_KEYS, "p_value", "effect") if name in rows]
        own = self.tables["results"][columns].drop_duplicates()
        matched = rows[columns].merge(own, how="left", indicator=True)
        return (matched["_merge"] == "both").to_numpy()


def analysis_output(folder: str | Path | None, figures: str) -> Output:
    """The folder to write an analysis into. One that cannot take it is refused at once."""
    return Output(folder, LAYOUTS[COMMAND].names, COMMAND, figures)


def method_files(folder: Path) -> dict[str, bytes]:
    """The methods' p-values and logs in a folder."""
    paths = [*folder.glob("pvalues/**/*.parquet"), *folder.glob("logs/*")]
    # A folder may have been sent by someone else, with a link to one of the user's own files.
    inside = (path for path in paths if path.resolve().is_relative_to(folder.resolve()))
    return {x.relative_to(folder).as_posix(): x.read_bytes() for x in inside if x.is_file()}


def as_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """A plain frame of the same rows, with any names that were moved to the index as columns."""
    plain = pd.DataFrame(frame).loc[:, ~frame.columns.duplicated()]
    moved = [name for name in ROW_KEYS if name in plain.index.names and name not in plain]
    return (plain.reset_index(moved) if moved else plain).reset_index(drop=True)
