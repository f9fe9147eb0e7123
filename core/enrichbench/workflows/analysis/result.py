"""`Analysis`, the table of results that `analyze` returns, and `read_results`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd
from pandas.plotting import PlotAccessor

from enrichbench.base.errors import EnrichbenchError
from enrichbench.workflows.analysis.drawing import draw_rows
from enrichbench.workflows.analysis.record import AnalysisRecord

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Analysis(pd.DataFrame):
    """The results of `analyze`: a DataFrame with a row for each contrast, method and gene set.

    It can be filtered, sorted, concatenated and pickled like any other, and keeps its attributes.
    Those describe the whole analysis, whichever rows are left.

    Attributes
    ----------
    findings : pandas.DataFrame
        The significant sets, arranged into independent findings.
    ranked : pandas.DataFrame
        The sets that the recommended method tested, best first.
    genes : pandas.DataFrame
        Each gene's effect, t statistic, p-value and q-value.
    methods : pandas.DataFrame
        Each method's error rates and power on these data, and which one is recommended.
    notices : list of str
        What was done to the input, and what to keep in mind about the p-values.
    tables : dict of str to pandas.DataFrame
        Every table of the analysis by name, such as `samples` and `account`.
    attrs : dict
        The label of the `recommended` method, and the `notices`.

    Examples
    --------
    >>> results = enrichbench.analyze("example", "hallmark")
    >>> significant = results[results["q_value"] < 0.05]
    >>> axes = significant.plot()
    """

    # pandas hands these attributes on to derived frames, and pickles them.
    _metadata = ["_records"]  # noqa: RUF012
    _records: tuple[AnalysisRecord, ...] = ()

    @classmethod
    def _of(cls, record: AnalysisRecord) -> Self:
        analysis = cls(record.tables["results"].copy())
        analysis._records = (record,)
        analysis.attrs = {"recommended": record.recommended, "notices": analysis.notices}
        return analysis

    @property
    def _constructor(self) -> Any:
        return _analysis_or_frame

    def __finalize__(self, other: Any, method: str | None = None, **options: Any) -> Self:
        """A frame that was made of several others belongs to the analyses of them all."""
        super().__finalize__(other, method, **options)  # type: ignore[misc]
        parts: Sequence[object] = ()
        if method == "concat":
            parts = other.objs
        elif method == "merge":
            parts = other.left, other.right
        if records := [x for part in parts if isinstance(part, Analysis) for x in part._records]:
            self._records = tuple(dict.fromkeys(records))
        return self

    @property
    def findings(self) -> pd.DataFrame:
        return self._table("findings")

    @property
    def ranked(self) -> pd.DataFrame:
        return self._table("ranked")

    @property
    def genes(self) -> pd.DataFrame:
        return self._table("genes")

    @property
    def methods(self) -> pd.DataFrame:
        return self._table("methods")

    @property
    def notices(self) -> list[str]:
        notices = (each for record in self._own_records() for each in record.manifest.notices)
        return list(dict.fromkeys(notices))

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: self._table(name) for name in self._own_records()[0].tables}

    @property
    def plot(self) -> "AnalysisPlots":
        """`results.plot(...)` is `enrichbench.plot(results, ...)`. pandas' own plots work too."""
        return AnalysisPlots(self)

    def save(
        self,
        folder: str | Path,
        *,
        report: bool = True,
        figures: str = "shown",
        excel: bool = False,
    ) -> Path:
        """Write the whole analysis, as `analyze` does when it is given `out`.

        Rows that were filtered out are written too. To keep only some rows, use `to_csv`.

        Parameters
        ----------
        folder
            Where to write. Only files that enrichbench wrote there earlier are replaced.
        report
            Whether to draw `report.html` and its figures.
        figures
            `"shown"` writes the figures as SVG, and `"all"` as PDF too, which is slower.
        excel
            Whether to write the workbook `results.xlsx` too.

        Returns
        -------
        pathlib.Path
            The folder, which `read_results` opens again.
        """
        self._only_record().save(folder, report, figures, excel)
        return Path(folder).expanduser()

    def _table(self, name: str) -> pd.DataFrame:
        parts = [record.tables[name] for record in self._own_records()]
        # An empty part would change the types of the columns.
        parts = [part for part in parts if len(part)] or parts[:1]
        return parts[0].copy() if len(parts) == 1 else pd.concat(parts, ignore_index=True)

    def _own_records(self) -> Sequence[AnalysisRecord]:
        """The analyses that its rows come from. After `concat` and a filter, those may be fewer."""
        if not self._records:
            raise EnrichbenchError("this frame was not made by analyze or read_results")
        if len(self._records) == 1:
            return self._records
        owned = {record: record.has_rows(self) for record in self._records}
        whole = [record for record, rows in owned.items() if rows.all()]
        return whole[:1] or [x for x, rows in owned.items() if rows.any()] or self._records

    def _only_record(self) -> AnalysisRecord:
        record, *others = self._own_records()
        if others:
            raise EnrichbenchError(
                f"these rows come from {len(others) + 1} analyses; select those of one of them"
            )
        return record


def _analysis_or_frame(*arguments: Any, **options: Any) -> pd.DataFrame:
    """What is derived from results is an `Analysis` only while its rows are still gene sets."""
    frame = Analysis(*arguments, **options)
    if frame.columns.nlevels == 1 and "gene_set" in (*frame.index.names, *frame.columns):
        return frame
    return pd.DataFrame(frame)


class AnalysisPlots(PlotAccessor):
    """Draws an analysis's figures, and leaves calls like `plot(x=..., y=...)` to pandas."""

    PANDAS_KINDS = frozenset(name for name in vars(PlotAccessor) if not name.startswith("_"))
    OPTIONS = frozenset({"kind", "contrast", "collection", "gene_set", "sets", "top", "ax"})

    def __init__(self, results: Analysis) -> None:
        super().__init__(results)
        self._results = results

    def __call__(self, *arguments: Any, **options: Any) -> "Axes":  # type: ignore[override]
        is_for_pandas = (
            len(arguments) > 1
            or any(each in self._results.columns for each in arguments)
            or options.get("kind") in self.PANDAS_KINDS
            or not self.OPTIONS.issuperset(options)
        )
        if is_for_pandas:
            return super().__call__(*arguments, **options)
        return draw_rows(self._results, self._results._only_record().tables, *arguments, **options)


def read_results(folder: str | Path) -> Analysis:
    """Open an analysis that was saved, by this version of enrichbench or an earlier one.

    Parameters
    ----------
    folder
        The `out` of `analyze`, or the folder given to `Analysis.save`.

    Returns
    -------
    Analysis
        The results, as `analyze` returned them.

    Examples
    --------
    >>> folder = enrichbench.analyze("example", "hallmark").save("flu", report=False)
    >>> results = enrichbench.read_results(folder)
    """
    return Analysis._of(AnalysisRecord.read(Path(folder).expanduser()))
