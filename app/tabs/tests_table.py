"""A table of comparisons between groups."""

import pandas as pd
from PySide6.QtWidgets import QFrame, QHeaderView

from cellgui.project import headlines
from cellgui.writing import write_csv

from ..dialogs import choose_save_path
from ..session import Session
from ..tables import Column, FrameModel, table_view
from ..widgets import button, column, label, row


class TestsCard(QFrame):
    """Shows one measure's rows, and exports them all."""

    def __init__(self, session: Session, stem: str, value_format: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session, self._stem = session, stem
        self._tests: pd.DataFrame | None = None
        self._columns = [
            Column("within", "Within"),
            Column("first", "Group"),
            Column("second", "Against"),
            Column("first_value", "Its value", value_format.format),
            Column("second_value", "The other's", value_format.format),
            Column("auc", "AUC", "{:.2f}".format, "The chance that a cell of the first is higher"),
            Column("p_value", "p", headlines.p_value),
            Column("q_value", "q", headlines.p_value, "p, allowing for the number of tests"),
            Column("n", "n"),
            Column("test", "Test"),
        ]
        self.meaning = label(style="muted", wrap=True)
        self.model = FrameModel()
        self.view = table_view(self.model)
        self.view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.view.horizontalHeader().setMinimumSectionSize(74)
        self.view.horizontalHeader().setStretchLastSection(True)
        self.export_button = button("Export…", self._export, "small", "Save every test as CSV")
        header = row(label("Tests", "title"), (self.meaning, 1), self.export_button)
        self.setLayout(column(header, self.view, margins=(12, 9), spacing=4))

    def present(self, tests: pd.DataFrame | None, measure: str) -> None:
        self._tests = tests
        self.setVisible(tests is not None)
        if tests is None:
            return
        rows = tests[tests["measure"] == measure]
        sizes = zip(rows["n_first"], rows["n_second"], rows["tested"], strict=True)
        rows = rows.assign(n=[f"{a:,} and {b:,} {unit}" for a, b, unit in sizes])
        filled = [name for name in rows if (rows[name].notna() & (rows[name] != "")).any()]
        self.model.show(rows, [each for each in self._columns if each.name in filled])
        self.meaning.setText(headlines.of_tests(tests))

    def _export(self) -> None:
        tests, kinds = self._tests, {"CSV table (*.csv)": ".csv"}
        if tests is not None and (path := choose_save_path(self, self._session, self._stem, kinds)):
            self._session.save(path, lambda _: write_csv(tests, path))
