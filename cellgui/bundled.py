"""Where the bundled files are. Imports nothing heavy, so the welcome page can use it."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path


def resource(name: str) -> Path:
    return Path(str(files("cellgui.resources") / name))


@dataclass(frozen=True)
class Example:
    title: str
    description: str
    file: str

    @property
    def path(self) -> Path:
        return resource("examples") / self.file


EXAMPLES = {
    "leng": Example(
        "Cycling stem cells",
        "247 human embryonic stem cells, sorted by FUCCI into G1, S and G2/M. Leng et al. 2015.",
        "leng_fucci.h5ad",
    ),
    "trapnell": Example(
        "Differentiating myoblasts",
        "271 human myoblasts at 0, 24, 48 and 72 hours of differentiation. Trapnell et al. 2014.",
        "trapnell_myoblasts.h5ad",
    ),
}
