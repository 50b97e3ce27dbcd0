"""A table of corrected resampled t-tests."""

from collections.abc import Mapping

import pandas as pd

from wekaens.report.document import Table
from wekaens.report.quantities import losses_of
from wekaens.report.sections.results import units
from wekaens.report.sections.standings import ALPHA
from wekaens.report.tables import LONG
from wekaens.report.wording import number, p_value


def significance_table(
    tests: pd.DataFrame,
    headers: Mapping[str, str],
    *,
    name: str,
    title: str,
    caption: str,
    folded: bool = False,
) -> Table:
    """Return the columns in ``headers``, then each difference with its interval and p."""

    def cells(column: str) -> list[str]:
        if not pd.api.types.is_numeric_dtype(tests[column]):
            return list(tests[column])
        return list(map(number, tests[column], losses_of(tests)))

    columns = {"dataset": "Dataset", "method": "Scheme", **headers, "difference": "Difference"}
    shown = pd.DataFrame({header: cells(column) for column, header in columns.items()})
    if tests["p"].notna().any():
        ends = zip(cells("low"), cells("high"), strict=True)
        shown["95% interval"] = [f"{low} to {high}" if low else "" for low, high in ends]
        shown["p"] = list(map(p_value, tests["p"]))
        caption += (
            " The interval and p come from the corrected resampled t-test, unadjusted for the "
            "number of tests; p is bold where it is at most 0.05."
        )
    last = len(shown.columns) - 1
    return Table(
        name=name,
        title=title,
        caption=f"{caption} {units(tests)}",
        data=tests,
        shown=shown,
        bold=frozenset((y, last) for y, p in enumerate(tests["p"]) if p <= ALPHA),
        folded=folded or len(shown) > LONG,
    )
