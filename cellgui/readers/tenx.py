"""Cell Ranger's folders: a Matrix Market file with lists of genes and barcodes."""

import re
from pathlib import Path

import pandas as pd
from anndata import AnnData
from scipy import io

from ..errors import InputError
from .matrix import assemble
from .text import damaged, has_content, read_lines

_PART = re.compile(r"(.*?)(matrix\.mtx|features\.tsv|genes\.tsv|barcodes\.tsv)(\.gz)?", re.I)
_ROLES = {"matrix.mtx": "matrix", "barcodes.tsv": "barcodes"}
_MOST_ENTRIES_A_BYTE = 200  # beyond what gzip makes of any real matrix


def is_tenx(path: Path) -> bool:
    """A folder, a matrix file, or one of the two lists that lie beside one."""
    if path.is_dir():
        return True
    part = _PART.fullmatch(path.name)
    return part is not None and "matrix" in _samples(path.parent).get(part[1], {})


def read_tenx(path: Path) -> AnnData:
    files = _files(path)
    barcodes = [row[0] for row in _rows(files["barcodes"])]
    features = pd.DataFrame(_rows(files["genes"]))
    try:
        genes, cells, entries = io.mminfo(files["matrix"])[:3]
        if (genes, cells) != (len(features), len(barcodes)):
            raise InputError(
                f"{files['matrix'].name} has {genes:,} genes and {cells:,} cells, but the lists "
                f"beside it have {len(features):,} and {len(barcodes):,}; "
                "take all three files from the same run."
            )
        if entries > _MOST_ENTRIES_A_BYTE * files["matrix"].stat().st_size:
            raise damaged(files["matrix"])
        values = io.mmread(files["matrix"], spmatrix=False).T
    except (ValueError, OverflowError) as error:
        raise damaged(files["matrix"]) from error

    names = features[min(1, features.shape[1] - 1)].fillna(features[0])
    table = pd.DataFrame({"gene_ids": features[0].to_numpy()}, index=names)
    notes = []
    if 2 in features and not (expression := features[2] == "Gene Expression").all():
        others = features[2][~expression].value_counts()
        listed = ", ".join(f"{count:,} {kind}" for kind, count in others.items())
        notes.append(f"Kept gene expression only, and left out these features: {listed}.")
        values, table = values.tocsc()[:, expression.to_numpy()], table[expression.to_numpy()]
    return assemble(path, values, pd.DataFrame(index=barcodes), table, notes)


def _samples(folder: Path) -> dict[str, dict[str, Path]]:
    """The files in a folder by role, under the prefix that GEO puts before their names."""
    samples: dict[str, dict[str, Path]] = {}
    for file in sorted(folder.iterdir()):
        if (part := _PART.fullmatch(file.name)) and not file.name.startswith("."):
            samples.setdefault(part[1], {})[_ROLES.get(part[2].lower(), "genes")] = file
    return samples


def _files(path: Path) -> dict[str, Path]:
    part = None if path.is_dir() else _PART.fullmatch(path.name)
    samples = [_samples(path.parent)[part[1]]] if part else list(_samples(path).values())
    samples = [files for files in samples if "matrix" in files]
    if not samples:
        raise InputError(
            f"The folder {path.name} holds no matrix.mtx; "
            "choose the folder that Cell Ranger calls filtered_feature_bc_matrix."
        )
    if len(samples) > 1:
        raise InputError(
            f"The folder {path.name} holds {len(samples)} matrices; open one matrix.mtx file."
        )
    for role, name in {"genes": "features.tsv", "barcodes": "barcodes.tsv"}.items():
        if role not in samples[0]:
            raise InputError(
                f"There is no {name} beside {samples[0]['matrix'].name}; "
                "put all three 10x files in one folder."
            )
    return samples[0]


def _rows(path: Path) -> list[list[str]]:
    return [line.strip().split("\t") for line in read_lines(path) if has_content(line)]
