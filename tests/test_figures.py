from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from cellgui.errors import InputError
from cellgui.figures.camera import Camera
from cellgui.figures.raster import render
from cellgui.figures.scene import Dots, Mesh
from cellgui.project.views import genes, potency
from cellgui.writing import replacing, write_csv


def test_the_surface_hides_what_is_behind_it(analysed):
    corners = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0.0]])
    sheet = Mesh(corners, np.tile([0, 0, 1.0], (4, 1)), np.array([[0, 1, 2], [0, 2, 3]]))

    def middle_pixel(height):
        dot = Dots(np.array([[0, 0, height]]), np.array([[1.0, 0, 0]]), 12)
        scene = replace(potency.landscape(analysed), mesh=sheet, strokes=[], dots=[dot])
        return render(scene, Camera(elevation=90), 100, 100, 1)[50, 50].argmax()

    assert (middle_pixel(0.3), middle_pixel(-0.3)) == (0, 2)


def test_source_data_is_what_is_drawn(analysed):
    chart = genes.curve(analysed, (0,))
    points = next(layer for layer in chart.layers if hasattr(layer, "colouring"))
    np.testing.assert_array_equal(points.x, chart.table["position"])
    np.testing.assert_array_equal(points.y, chart.table["value"])


def test_users_text_is_no_formula_in_a_spreadsheet(tmp_path):
    write_csv(pd.DataFrame({"=x": ["=A1", "+Dox", "-1", "细胞"], "y": -1.5}), tmp_path / "a.csv")
    table = pd.read_csv(tmp_path / "a.csv")
    assert list(table["'=x"]) == ["'=A1", "'+Dox", "-1", "细胞"]
    assert list(table["y"]) == [-1.5] * 4


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "a.png"
    path.write_bytes(b"earlier")
    with pytest.raises(InputError, match="no space"), replacing(path) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]
