"""A report on A4: some paragraphs, then the figures with their captions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_pdf import PdfPages

from ..work import Progress, silent
from ..writing import replacing
from .artists import blank, draw
from .colours import MUTED
from .files import drawing
from .layout import Sheet
from .paper import Paper
from .typesetting import Label, wrapped

_WIDTH, _HEIGHT, _MARGIN = 595, 842, 42
_DPI = Paper().dpi


@dataclass
class _Page:
    height: float = _HEIGHT
    used: float = _MARGIN
    parts: list[tuple[Sheet, float, float]] = field(default_factory=list)
    """Each with its distance from the left, and that of its foot from the top."""


def write_report(
    path: Path,
    title: str,
    sections: dict[str, list[str]],
    figures: Sequence[tuple[Sheet, str]],
    progress: Progress = silent,
) -> None:
    with drawing():
        pages = _paginated(_blocks(title, sections, figures))
    with replacing(path) as file:
        pdf: Any = PdfPages(file, metadata={"Title": title, "CreationDate": None})
        for number, page in enumerate(pages, 1):
            progress(number / len(pages), "Writing the report")
            with drawing():
                canvas = blank(_WIDTH, page.height, _DPI)
                for sheet, left, foot in page.parts:
                    draw(canvas, sheet, left, page.height - foot)
                draw(canvas, Sheet(0, 0, [Label(_WIDTH / 2, 24, str(number), 8, colour=MUTED)]))
                pdf.savefig(canvas, dpi=_DPI)
        with drawing():
            pdf.close()


def _blocks(
    title: str, sections: dict[str, list[str]], figures: Sequence[tuple[Sheet, str]]
) -> Iterator[list[Sheet]]:
    """The sheets of a block stay on one page."""
    yield [_paragraph(title, 16, bold=True)]
    for heading, paragraphs in sections.items():
        first, *rest = (_paragraph(text, 9.5) for text in paragraphs)
        yield [_paragraph(heading, 12, bold=True), first]
        yield from ([sheet] for sheet in rest)
    for number, (sheet, caption) in enumerate(figures, 1):
        yield [sheet, _paragraph(f"Figure {number}. {caption}", 9, after=22)]


def _paragraph(text: str, size: float, bold: bool = False, after: float = 6) -> Sheet:
    lines, step = wrapped(text, _WIDTH - 2 * _MARGIN, size, bold), 1.4 * size
    labels = [
        Label(0, after + step * (len(lines) - index - 0.5), line, size, 0, bold=bold)
        for index, line in enumerate(lines)
    ]
    return Sheet(_WIDTH - 2 * _MARGIN, after + step * len(lines) + 4, labels)


def _paginated(blocks: Iterator[list[Sheet]]) -> list[_Page]:
    pages = [_Page()]
    for block in blocks:
        if pages[-1].used + sum(sheet.height for sheet in block) > _HEIGHT - _MARGIN:
            pages.append(_Page())
        page = pages[-1]
        for sheet in block:
            page.used += sheet.height
            page.parts.append((sheet, (_WIDTH - sheet.width) / 2, page.used))
        page.height = max(page.height, page.used + _MARGIN)  # for a figure of very many groups
    return pages
