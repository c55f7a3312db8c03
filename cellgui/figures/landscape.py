"""The potency landscape: the cells on a surface whose height is their potency, in 3-D or flat."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..dataset import Expression
from ..dataset.embedding import Embedding
from ..potency.fates import Stop, stops
from ..potency.landscape import Surface, fit_surface, sample
from . import terrain
from .callouts import callouts, with_leaders
from .camera import Camera
from .cells import cell_table, scatter
from .chart import Axis, Chart, Layer, Line, Picture, Points, point_size
from .colours import BLACK, MUTED, Colouring, plain, rgb, round_ticks, shortened
from .scene import HIGHEST, LOWEST, Dots, Scene, Strokes

_CONTOURS = 14
_FLAT_PIXELS = 600
MOST_LABELS = 16
_LEAST_STEP = 0.03


@dataclass(frozen=True, eq=False)
class Landscape:
    expression: Expression
    embedding: Embedding
    measure: str
    scores: Floats
    colouring: Colouring
    groups: pd.Categorical | None = None
    with_labels: bool = True
    with_path: bool = False

    def scene(self) -> Scene:
        surface, home = self._surface, self._looking_uphill()
        # From above the viewer's left shoulder.
        light = np.array([-0.45, 0.75, 0.48]) @ home.rotation
        levels = np.linspace(LOWEST, HIGHEST, _CONTOURS + 2)[1:-1]
        lines = np.concatenate(
            [terrain.edge(surface), *(terrain.contour(surface, z) for z in levels)]
        )
        inks = 0.86 * terrain.lit(surface, lines.mean(axis=1), light)
        strokes = [Strokes(self._draped(lines), inks, 0.55)]
        colours = rgb(self.colouring.palette)[self.colouring.codes]
        dots = [Dots(terrain.on(surface, surface.cells), colours, 1.15 * point_size(len(colours)))]
        places = terrain.on(surface, self._places)
        if len(self._path):
            strokes.append(Strokes.of_colour(self._draped(self._path), BLACK, 1.4, nearer=1.5))
            dots.append(Dots(places, rgb([BLACK] * len(places)), 6, nearer=2))
        return Scene(
            "potency_landscape",
            "Potency landscape",
            terrain.mesh(surface, light),
            strokes,
            dots,
            self._axes,
            Axis(f"{self.measure} (relative, local mean)", self._range, self._ticks),
            self._table(),
            self.colouring.legend,
            home,
            list(zip(places, self._labels, strict=False)),
        )

    def flat(self) -> Chart:
        surface = self._surface
        points = terrain.square((np.arange(_FLAT_PIXELS) + 0.5) * 2 / _FLAT_PIXELS - 1)
        cover = (0.5 + sample(surface.inland, points) * _FLAT_PIXELS / 2).clip(0, 1)[:, None]
        colours = np.hstack([0.2 + 0.8 * terrain.tinted(surface, points), cover])
        pixels = (255 * colours).astype(np.uint8).reshape(_FLAT_PIXELS, _FLAT_PIXELS, 4)
        layers: list[Layer] = [
            Picture(np.ascontiguousarray(pixels.transpose(1, 0, 2)[::-1]), (-1, 1), (-1, 1))
        ]
        anchors, words = list(self._places[: len(self._labels)]), self._labels
        for height, value in self._ticks.items():
            if len(ends := terrain.contour(surface, height)):
                layers.append(Line.of_segments(ends, "#6b7784", 0.7))
                anchors.append(ends[sample(surface.inland, ends[:, 0]).argmin(), 0])
                words = [*words, value]
        x, y = surface.cells.T
        layers.append(scatter(self.expression, x, y, self.colouring))
        if len(self._path):
            x, y = self._places.T
            layers += [
                Line.of_segments(self._path, BLACK, 1.5),
                Points(x, y, plain(len(x), BLACK), 6, 1),
            ]
        texts = callouts(np.reshape(anchors, (-1, 2)), words, surface.cells, 0.085, (1, 1))
        named = len(self._labels)
        levels = [replace(text, bold=False, colour=MUTED) for text in texts[named:]]
        layers += with_leaders(texts[:named] + levels)
        axes = (Axis(label, (-1, 1), {}) for label in self._axes)
        title = f"Contours of {self.measure} (relative, local mean)"
        return Chart(
            "potency_contours",
            title,
            next(axes),
            next(axes),
            layers,
            self._table(),
            self.colouring.legend,
        )

    @cached_property
    def _fitted(self) -> Surface:
        return fit_surface(self.embedding.points, self.scores)

    @cached_property
    def _range(self) -> tuple[float, float]:
        on_land = self._fitted.heights[self._fitted.inland > 0]
        return float(on_land.min()), float(max(on_land.max(), on_land.min() + 1e-6))

    @cached_property
    def _surface(self) -> Surface:
        """With its heights in the box's units."""
        heights = np.interp(self._fitted.heights, self._range, (LOWEST, HIGHEST))
        return Surface(self._fitted.cells, heights, self._fitted.inland)

    @cached_property
    def _ticks(self) -> dict[float, str]:
        ticks = round_ticks(*self._range, 6).items()
        return {float(np.interp(at, self._range, (LOWEST, HIGHEST))): text for at, text in ticks}

    @cached_property
    def _stops(self) -> list[Stop]:
        found = [] if self.groups is None else stops(self._surface.cells, self.groups)
        if len(found) <= MOST_LABELS:
            return found
        # Too many to read: each group keeps its largest crowd.
        return stops(self._surface.cells, self.groups, branching=False)

    @cached_property
    def _places(self) -> Floats:
        return np.array([stop.place for stop in self._stops]).reshape(-1, 2)

    @property
    def _labels(self) -> list[str]:
        if self.groups is None or not self.with_labels or len(self._stops) > MOST_LABELS:
            return []
        return [shortened(self.groups.categories[stop.group]) for stop in self._stops]

    @cached_property
    def _path(self) -> Floats:
        """Short segments, so that it can lie on the surface; each step ends in an arrowhead."""
        segments = [np.empty((0, 2, 2))]
        for stop in self._stops if self.with_path else []:
            if stop.parent and np.linalg.norm(step := stop.place - stop.parent.place) > _LEAST_STEP:
                points = np.linspace(stop.parent.place, stop.place, 40)
                segments.append(np.stack([points[:-1], points[1:]], axis=1))
                ahead = step / np.linalg.norm(step)
                across, tip = np.array([-ahead[1], ahead[0]]), stop.place - 0.035 * ahead
                if np.linalg.norm(step) > 10 * _LEAST_STEP:
                    segments.append(
                        np.array([[tip, tip - 0.06 * ahead + s * across] for s in (-0.03, 0.03)])
                    )
        return np.concatenate(segments)

    @property
    def _axes(self) -> tuple[str, str]:
        return f"{self.embedding.name} 1", f"{self.embedding.name} 2"

    def _draped(self, segments: Floats) -> Floats:
        return terrain.on(self._surface, segments.reshape(-1, 2)).reshape(-1, 2, 3)

    def _table(self) -> pd.DataFrame:
        columns = dict(zip(self._axes, self.embedding.points.T, strict=True))
        columns |= {
            self.measure: self.scores,
            "surface": self._fitted.height_at(self._fitted.cells),
        }
        return cell_table(
            self.expression.dataset, self.expression.rows, columns, self.colouring.column()
        )

    def _looking_uphill(self) -> Camera:
        """From the low side, where no summit hides the rest; always across a corner of the box."""
        x, y = np.cov(terrain.on(self._surface, self._surface.cells).T)[2, :2]
        downhill = np.degrees(np.arctan2(-y, -x))
        corners = np.array([30, 60]) + 90 * np.arange(4)[:, None]
        return Camera(float(corners.flat[np.cos(np.radians(corners - downhill - 20)).argmax()]))
