"""Choose a figure's size and format, beside a preview of the file itself."""

from dataclasses import asdict, replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QSpinBox, QWidget

from cellgui.figures.chart import Chart
from cellgui.figures.paper import FORMATS, POINTS_A_MM, SIZES, Paper
from cellgui.figures.scene import Scene
from cellgui.work import Progress
from cellgui.writing import write_csv

from ..dialogs import choose_save_path, may_replace
from ..preferences import number, preferences
from ..session import Session
from ..widgets import button, column, frame, label, row

_PREVIEW = (640, 480)
_DELAY_MILLISECONDS = 80
_FIELDS = {
    "width": ("Width", 30, 400, " mm"),
    "height": ("Height", 30, 400, " mm"),
    "font_size": ("Font size", 5, 24, " pt"),
    "dpi": ("Resolution", 72, 1200, " dpi"),
}


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, figure: Chart | Scene) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export the figure")
        self._session, self._figure = session, figure
        self.preview = label("Drawing…", "preview", wrap=True)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(_PREVIEW[0] + 24, _PREVIEW[1] + 24)
        self.note = label(style="muted", wrap=True)
        self.source = QCheckBox("With its source data (CSV)")
        self.source.setChecked(bool(number("export/source", 1)))
        self.save_button = button("Save…", self._save, "primary")
        self.copy_button = button("Copy", self._copy, tip="Put the picture on the clipboard")
        self.save_button.setDefault(True)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._timer.timeout.connect(self._draw)
        side = frame(column(self._form(), self.source, self.note, None))
        side.setFixedWidth(280)
        buttons = row(None, button("Cancel", self.reject), self.copy_button, self.save_button)
        self.setLayout(column(row(self.preview, side, spacing=16), buttons, margins=(16, 14)))
        self.finished.connect(self._finish)
        self._follow_fields()
        self._draw()

    @property
    def paper(self) -> Paper:
        return Paper(**{name: field.value() for name, field in self.fields.items()})

    def _form(self) -> QFormLayout:
        form = QFormLayout()
        self.format, self.preset = QComboBox(), QComboBox()
        self.format.addItems(list(FORMATS.values()))
        self.format.setCurrentText(str(preferences().value("export/format")))
        self.format.setToolTip("PDF and SVG keep text and lines editable")
        self.preset.addItems([*SIZES, "Your own"])
        self.preset.currentTextChanged.connect(self._follow_preset)
        form.addRow("&Format", self.format)
        form.addRow("Si&ze", self.preset)
        self.fields: dict[str, QSpinBox] = {}
        for name, (title, least, most, unit) in _FIELDS.items():
            field = self.fields[name] = QSpinBox(minimum=least, maximum=most, suffix=unit)
            field.setValue(int(number(f"export/{name}", getattr(Paper(), name))))
            field.valueChanged.connect(self._follow_fields)
            form.addRow(f"&{title}" if name != "font_size" else title, field)
        self.fields["dpi"].setSingleStep(50)
        return form

    def _follow_preset(self, name: str) -> None:
        for field, value in zip(("width", "height"), SIZES.get(name, ()), strict=False):
            self.fields[field].setValue(value)

    def _follow_fields(self) -> None:
        size = self.paper.width, self.paper.height
        self.preset.blockSignals(True)
        self.preset.setCurrentText(next((n for n in SIZES if SIZES[n] == size), "Your own"))
        self.preset.blockSignals(False)
        self._timer.start()

    def _draw(self) -> None:
        self._timer.stop()
        figure, paper, ratio = self._figure, self.paper, self.devicePixelRatioF()

        def work(progress: Progress) -> tuple[bytes, float, float]:
            from cellgui.figures.files import encoded, sheet_of

            enough = 2 * ratio * _PREVIEW[0] / paper.width * 25.4
            sheet = sheet_of(figure, replace(paper, dpi=round(enough)))
            dpi = 72 * ratio * min(_PREVIEW[0] / sheet.width, _PREVIEW[1] / sheet.height)
            return encoded(sheet, "png", 2 * dpi), sheet.width, sheet.height

        self._session.jobs.start("preview", work, lambda found: self._show(paper, *found))

    def _show(self, paper: Paper, png: bytes, *points: float) -> None:
        image = QImage.fromData(png)
        image = image.scaledToWidth(image.width() // 2, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.preview.setPixmap(QPixmap.fromImage(image))
        width, height = (round(side / POINTS_A_MM) for side in points)
        across, down = (round(side / 72 * paper.dpi) for side in points)
        grown = " It is larger than you asked, so that no text overlaps; a smaller font needs less."
        self.note.setText(
            f"{width} × {height} mm; {across:,} × {down:,} pixels."
            + grown * ((width, height) != (paper.width, paper.height))
        )

    def _save(self) -> None:
        kind = list(FORMATS)[self.format.currentIndex()]
        order = dict.fromkeys([kind, *FORMATS])
        kinds = {f"{FORMATS[each]} (*.{each})": f".{each}" for each in order}
        if not (path := choose_save_path(self, self._session, self._figure.name, kinds)):
            return
        figure, paper, source = self._figure, self.paper, path.with_suffix(".csv")
        tables = [source] if self.source.isChecked() else []
        if tables and not (self._session.writer.has_written(source) or may_replace(self, source)):
            return

        def write(progress: Progress) -> None:
            from cellgui.figures.files import save_sheet, sheet_of

            progress(0.3, "Writing the figure")
            save_sheet(sheet_of(figure, paper), paper.dpi, path)
            for table in tables:
                write_csv(figure.table, table)

        self._session.writer.write([path, *tables], write)
        self.accept()

    def _copy(self) -> None:
        figure, paper, session = self._figure, self.paper, self._session

        def work(progress: Progress) -> bytes:
            from cellgui.figures.files import encoded, sheet_of

            return encoded(sheet_of(figure, paper), "png", paper.dpi)

        def done(png: bytes) -> None:
            QGuiApplication.clipboard().setImage(QImage.fromData(png))
            session.noted.emit("The figure is on the clipboard.")

        session.jobs.start("clipboard", work, done)
        self.accept()

    def _finish(self, accepted: int) -> None:
        self._timer.stop()
        self._session.jobs.cancel("preview")
        chosen = {"format": self.format.currentText(), "source": int(self.source.isChecked())}
        for name, value in (asdict(self.paper) | chosen).items() if accepted else ():
            preferences().setValue(f"export/{name}", value)
        self.deleteLater()
