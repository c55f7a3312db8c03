"""Find the matrices among the files, folders and archives that the user gave, and name them."""

import os
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..errors import InputError
from .failures import damaged, reading
from .tenx import is_tenx, matrix_beside
from .text import COMPRESSED, unpacked

MOST_SAMPLES = 2000
_DEEPEST = 5
_READ_IN_PLACE = (".h5", ".h5ad", ".loom", ".xlsx", ".xls")
# A folder often holds the same data twice, or notes beside it, so one kind is taken: the first.
_KINDS = (
    (".mtx",),
    (".h5",),
    (".h5ad",),
    (".loom",),
    (".rds",),
    (".gct",),
    (".sf",),
    (".results",),
    (".csv", ".tsv", ".txt", ".tab", ".count", ".counts"),
    (".xlsx", ".xls"),
)
_BOILERPLATE = re.compile(
    r"(filtered|raw)_(feature|gene)_bc_matri(x|ces)(_h5)?|\bouts\b|matrix\.mtx|quant\.sf|ReadsPerGene\.out"
    r"|\.(genes\.results|csv|tsv|txt|tab|counts?|h5ad|h5|loom|mtx|rds|gct|xlsx?|gz|bz2|xz|tar|tgz|zip)\b",
    re.IGNORECASE,
)
# What lies beside a matrix, and is none.
_COMPANIONS = re.compile(
    r"readme|molecule_info|.*\.isoforms\.results|.*(features|genes|barcodes)\.tsv"
    r"|(?!.*count).*(meta_?data|annotations?)\.(csv|tsv|txt|xls)",
    re.IGNORECASE,
)


def suffix_of(path: Path) -> str:
    """Less that of any compression."""
    name = Path(path.name.lower())
    return (name.with_suffix("") if name.suffix in COMPRESSED else name).suffix


@contextmanager
def samples_in(paths: Sequence[Path]) -> Iterator[dict[str, Path]]:
    """Each matrix under its sample's name. Unpacked archives last until the block ends."""
    with ExitStack() as stack:
        found: dict[Path, Path] = {}  # where each is, and where the user would say it is
        for path in paths:
            with reading(path):
                path.stat()
                place = path
                if suffix_of(path) in (".tar", ".tgz", ".zip") and path.is_file():
                    place = _unpacked(
                        path, Path(stack.enter_context(tempfile.TemporaryDirectory()))
                    )
                if place.is_dir():
                    found |= {
                        file: path / file.relative_to(place) for file in _matrices(place, path)
                    }
                else:
                    file = matrix_beside(path) if is_tenx(path) else path
                    found[file.resolve()] = file
        if len(found) > MOST_SAMPLES:
            raise InputError(
                f"These are over {MOST_SAMPLES:,} files; join them into one table first."
            )
        yield dict(zip(_names([path.absolute() for path in found.values()]), found, strict=True))


def _matrices(folder: Path, shown: Path) -> list[Path]:
    files: list[Path] = []
    for root, folders, names in os.walk(folder):
        deep = len(Path(root).relative_to(folder).parts) >= _DEEPEST
        folders[:] = (
            [] if deep else sorted(n for n in folders if not n.startswith((".", "__MACOSX")))
        )
        files += [Path(root, name) for name in sorted(names) if not name.startswith((".", "~$"))]
    for kind in _KINDS:
        found = [
            file for file in files if suffix_of(file) in kind and not _COMPANIONS.match(file.name)
        ]
        # Cell Ranger writes each sample twice, and the raw one is mostly empty droplets.
        filtered = [
            file for file in found if not re.search(r"raw_\w+_bc_", str(file.relative_to(folder)))
        ]
        if found:
            return filtered or found
    raise InputError(
        f"{shown.name} holds no matrix.mtx and no other expression file; "
        "choose the folder that Cell Ranger calls filtered_feature_bc_matrix."
    )


def _unpacked(archive: Path, folder: Path) -> Path:
    """Both libraries refuse to write outside `folder`."""
    try:
        if archive.suffix.lower() == ".zip":
            with zipfile.ZipFile(archive) as zipped:
                _check_room(archive, sum(item.file_size for item in zipped.infolist()), folder)
                zipped.extractall(folder)
        else:
            with tarfile.open(archive) as tarred:
                members = [member for member in tarred if member.isfile()]
                _check_room(archive, sum(member.size for member in members), folder)
                tarred.extractall(folder, members, filter="data")
    except (tarfile.TarError, zipfile.BadZipFile, RuntimeError) as error:
        raise damaged(archive) from error
    return folder


@contextmanager
def uncompressed(path: Path) -> Iterator[Path]:
    """GEO compresses even the formats that must be read in place."""
    if path.suffix.lower() not in COMPRESSED or suffix_of(path) not in _READ_IN_PLACE:
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, path.stem)
        with unpacked(path) as packed, copy.open("wb") as file:
            while piece := packed.read(1 << 26):
                _check_room(path, file.tell(), copy.parent)
                file.write(piece)
        yield copy


def _check_room(archive: Path, size: int, folder: Path) -> None:
    if size > 0.8 * shutil.disk_usage(folder).free:
        raise InputError(f"{archive.name} unpacks to {size / 1e9:,.0f} GB; make room on the disk.")


def _names(paths: list[Path]) -> list[str]:
    """What tells the paths apart, less the words that every run has."""
    parts = [[_BOILERPLATE.sub("", part).strip("_-. ") for part in path.parts] for path in paths]
    shared = set.intersection(*map(set, parts)) if len(paths) > 1 else set()
    names = ["_".join(part for part in each if part and part not in shared) for each in parts]
    clear = all(names) and len(set(names)) == len(names)
    return names if clear else [f"{number}_{path.name}" for number, path in enumerate(paths, 1)]
