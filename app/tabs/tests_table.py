"""A table of comparisons between groups."""

from functools import partial

import pandas as pd

from cellgui.figures.colours import shortened
from cellgui.figures.wording import p_value
from cellgui.project import headlines

from ..session import Session
from ..tables import Column, TableCard

_brief = partial(shortened, most=18)


class TestsCard(TableCard):
    """Shows one measure's rows, and exports them all."""

    def __init__(self, session: Session, stem: str, value_format: str) -> None:
        columns = [
            Column("within", "Within", _brief),
            Column("first", "Group", _brief),
            Column("second", "Against", _brief),
            Column("first_value", "Its mean", value_format.format),
            Column("second_value", "The other's", value_format.format),
            Column("auc", "AUC", "{:.2f}".format, "The chance that a cell of the first is higher"),
            Column("p_value", "p", p_value),
            Column("q_value", "q", p_value, "p, allowing for the number of tests"),
            Column("n", "n"),
            Column("test", "Test"),
        ]
        super().__init__(session, "Tests", stem, columns)

    def present(self, tests: pd.DataFrame | None, measure: str, level: str | None) -> None:
        self.setVisible(tests is not None)
        if tests is not None:
            rows = tests[tests["measure"] == measure]
            rows = rows[rows["within"] == level] if level else rows
            sizes = zip(rows["n_first"], rows["n_second"], rows["tested"], strict=True)
            rows = rows.assign(n=[f"{a:,} and {b:,} {unit}" for a, b, unit in sizes])
            self.show_rows(rows, tests, headlines.of_tests(tests))
