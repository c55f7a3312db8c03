"""One small reader a format. Each returns cells by genes, as `matrix.assemble` describes."""

from pathlib import Path

from anndata import AnnData

from ..errors import InputError
from ..work import Progress, silent
from .h5ad import read_h5ad
from .table import read_table
from .tenx import is_tenx, read_tenx
from .text import reading

_NOT_READ = {".h5", ".loom", ".rds", ".rda", ".xlsx", ".xls", ".gct", ".zip", ".tar", ".tgz"}


def read(path: Path, progress: Progress = silent) -> AnnData:
    progress(0, f"Reading {path.name}")
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    with reading(path):
        path.stat()
        if is_tenx(path):
            return read_tenx(path)
        if suffix == ".h5ad":
            return read_h5ad(path)
        if suffix in _NOT_READ:
            raise InputError(
                f"{path.name} is a {suffix} file, which cellgui does not read; "
                "open a CSV or TSV table, an .h5ad file or an unpacked 10x folder."
            )
        return read_table(path, progress)
