"""A project as one .h5ad file, which scanpy reads too."""

from .files import FORMAT, is_project, load_project, open_data, save_project

__all__ = ["FORMAT", "is_project", "load_project", "open_data", "save_project"]
