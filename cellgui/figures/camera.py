"""Where the landscape is seen from. The view is orthographic, so heights can be compared."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats

_HALF_VIEW = (1.8, 1.27)  # the least that stays in sight at zoom 1
_BOX_CORNER, _LINES_BESIDE = 1.42, 3.8


@dataclass(frozen=True)
class Camera:
    azimuth: float = -55
    elevation: float = 30
    zoom: float = 1

    def turned(self, right: float, down: float) -> "Camera":
        elevation = float(np.clip(self.elevation + down, 2, 90))
        return replace(self, azimuth=(self.azimuth - right) % 360, elevation=elevation)

    def zoomed(self, factor: float) -> "Camera":
        return replace(self, zoom=float(np.clip(self.zoom * factor, 0.6, 6)))

    @property
    def rotation(self) -> Floats:
        """Its rows point right, up, and at the viewer."""
        a, e = np.radians([self.azimuth, self.elevation])
        right = np.array([-np.sin(a), np.cos(a), 0])
        towards = np.array([np.cos(e) * np.cos(a), np.cos(e) * np.sin(a), np.sin(e)])
        return np.array([right, np.cross(towards, right), towards])

    def project(self, points: Floats) -> Floats:
        return points @ self.rotation.T

    def fitting(self, width: float, height: float, line: float) -> "Camera":
        """Drawn back, in a picture so small that the axes' text would not fit around the box."""
        needed = _BOX_CORNER + _LINES_BESIDE * line * 2 * self.half_view(width / height)[0] / width
        room = max(self.half_view(width / height)[0], _HALF_VIEW[0])
        return (
            self if self.zoom > 1 else replace(self, zoom=self.zoom * min(1, room / needed) ** 1.1)
        )

    def half_view(self, aspect: float) -> tuple[float, float]:
        """Half the width and height that a picture of this width over height takes in."""
        # Seen from above, the floor needs more height.
        least = _HALF_VIEW[1] + 0.42 * max(0.0, np.sin(np.radians(self.elevation)) - 0.5) * 2
        height = max(least, _HALF_VIEW[0] / aspect) / self.zoom
        return height * aspect, height
