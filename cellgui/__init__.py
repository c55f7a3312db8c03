"""Cell cycle and potency from single-cell RNA-seq."""

from typing import TYPE_CHECKING

from .errors import InputError

if TYPE_CHECKING:
    from .api import analyse, export, read, save

__all__ = ["InputError", "analyse", "export", "read", "save"]
__version__ = "0.2.0"


def __getattr__(name: str) -> object:
    """The science loads on first use, so that the window need not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import api

    return getattr(api, name)
