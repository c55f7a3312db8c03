"""Paint many points into an image, which is far quicker than drawing each as a shape."""

import numpy as np

from ..arrays import Floats, Ints
from ..work import kernel
from .chart import Points
from .colours import rgb


def painted(points: Points, x: Floats, y: Floats, radius: float, width: int, height: int) -> Ints:
    """(height, width, 4), uint8 RGBA. `x`, `y` and `radius` are in pixels, from the top left."""
    pixels = np.zeros((height, width, 4), np.uint8)
    colours, codes = 255.0 * rgb(points.colouring.palette), points.colouring.codes.astype(np.intp)
    _paint(pixels, x.astype(float), y.astype(float), codes, colours, radius, float(points.opacity))
    return pixels


@kernel
def _paint(
    pixels: Ints, xs: Floats, ys: Floats, codes: Ints, colours: Floats, radius: float, alpha: float
) -> None:
    height, width, reach = pixels.shape[0], pixels.shape[1], radius + 0.5
    for dot in range(len(xs)):
        cx, cy, code = xs[dot] - 0.5, ys[dot] - 0.5, codes[dot]
        if not (-reach < cx < width + reach and -reach < cy < height + reach):
            continue
        for y in range(max(0, int(cy - reach + 1)), min(height, int(cy + reach) + 1)):
            for x in range(max(0, int(cx - reach + 1)), min(width, int(cx + reach) + 1)):
                cover = alpha * min(reach - np.sqrt((x - cx) ** 2 + (y - cy) ** 2), 1.0)
                if cover > 0:
                    total = cover + (1 - cover) * pixels[y, x, 3] / 255
                    share = cover / total
                    for i in range(3):
                        under = pixels[y, x, i]
                        pixels[y, x, i] = under + share * (colours[code, i] - under) + 0.5
                    pixels[y, x, 3] = 255 * total + 0.5
