"""One small reader a format. Each returns cells by genes, as `matrix.assemble` describes."""

from pathlib import Path

from anndata import AnnData

from ..errors import InputError
from ..work import Progress, silent
from .failures import reading
from .gct import read_gct
from .h5ad import read_h5ad
from .loom import read_loom
from .options import ReadOptions
from .rds import read_rds
from .samples import suffix_of, uncompressed
from .table import read_table
from .tenx import is_tenx, read_tenx, read_tenx_h5

__all__ = ["ReadOptions", "read"]

_READERS = {
    ".h5ad": read_h5ad,
    ".h5": read_tenx_h5,
    ".loom": read_loom,
    ".rds": read_rds,
    ".gct": read_gct,
}
_NOT_READ = {".bam", ".fastq", ".fq", ".cloupe", ".h5seurat", ".rda", ".rdata", ".pdf", ".docx"}


def read(path: Path, options: ReadOptions | None = None, progress: Progress = silent) -> AnnData:
    """Read one matrix; `samples.samples_in` finds those in folders and archives."""
    progress(0, f"Reading {path.name}")
    options, suffix = options or ReadOptions(), suffix_of(path)
    with reading(path):
        path.stat()
        if is_tenx(path):
            return read_tenx(path, options)
        if suffix in _NOT_READ:
            raise InputError(
                f"{path.name} is a {suffix} file, which cellgui does not read; "
                "open a table of counts, a 10x matrix, or an .h5ad, .loom or .rds file."
            )
        with uncompressed(path) as file:
            if suffix in _READERS:
                return _READERS[suffix](file, options)
            return read_table(file, options, progress)
