"""From a file to the values that the analyses read."""

from .dataset import Dataset, from_anndata
from .expression import Expression
from .opening import open_dataset
from .preparing import prepare
from .units import Units

__all__ = ["Dataset", "Expression", "Units", "from_anndata", "open_dataset", "prepare"]
