"""Cell Ranger's matrices: a Matrix Market file with its two lists, or one .h5 file."""

import re
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import h5py
import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import io, sparse

from ..arrays import Texts
from ..errors import InputError
from ..identifiers import identify
from .failures import damaged
from .h5ad import read_h5ad
from .hdf5 import compressed_rows, opened, texts
from .matrix import assemble
from .options import ReadOptions, cells_to_read, check_bytes, pick
from .text import has_content, read_lines, unpacked

_PART = re.compile(r"(.*?)(\.mtx|(?:features|genes|barcodes)\.(?:tsv|txt))(\.gz)?", re.I)
_MOST_ENTRIES_A_BYTE = 200  # beyond what gzip makes of any real matrix
_BYTES_AN_ENTRY = 40
_HEADER_BYTES = 2**20


def is_tenx(path: Path) -> bool:
    """A matrix file, or one of the two lists that lie beside one."""
    return bool(_PART.fullmatch(path.name)) and "matrix" in _files_beside(path)


def matrix_beside(path: Path) -> Path:
    return _files_beside(path)["matrix"]


def read_tenx(path: Path, options: ReadOptions) -> AnnData:
    files = _files_beside(path)
    matrix = files["matrix"]
    for role, name in {"genes": "features.tsv", "barcodes": "barcodes.tsv"}.items():
        if role not in files:
            raise InputError(
                f"There is no {name} beside {matrix.name}; put all three 10x files in one folder."
            )
    barcodes = np.array([row[0] for row in _rows(files["barcodes"])], dtype=object)
    features = pd.DataFrame(_rows(files["genes"]))
    try:
        # As streams, since on Windows scipy cannot open a path that has accents.
        with unpacked(matrix) as file:
            genes, cells, entries = io.mminfo(BytesIO(file.read(_HEADER_BYTES)))[:3]
        # kallisto and scanpy put the cells in rows.
        in_rows = genes != cells and (cells, genes) == (len(features), len(barcodes))
        genes, cells = (cells, genes) if in_rows else (genes, cells)
        if (genes, cells) != (len(features), len(barcodes)):
            raise InputError(
                f"{matrix.name} has {genes:,} genes and {cells:,} cells, but the lists "
                f"beside it have {len(features):,} and {len(barcodes):,}; "
                "take all three files from the same run."
            )
        if entries > _MOST_ENTRIES_A_BYTE * matrix.stat().st_size:
            raise damaged(matrix)
        check_bytes(matrix.name, _BYTES_AN_ENTRY * entries)
        with unpacked(matrix) as file:
            # Without seek, which scipy would call after an error, on a file that is closed by then.
            stored = io.mmread(SimpleNamespace(read=file.read), spmatrix=False)
        values = sparse.csr_array(stored if in_rows else stored.T)
    except (ValueError, OverflowError) as error:
        raise damaged(matrix) from error
    rows = cells_to_read(matrix.name, cells, 0, options)
    values, barcodes = (values, barcodes) if rows is None else (values[rows], barcodes[rows])
    return _expression_only(matrix, values, barcodes, features, [])


def read_tenx_h5(path: Path, options: ReadOptions) -> AnnData:
    with opened(path) as file:
        if "obs" in file and "var" in file:
            return read_h5ad(path, options)
        genomes = {k: g for k, g in file.items() if isinstance(g, h5py.Group) and "indptr" in g}
        if not genomes:
            raise InputError(
                f"{path.name} holds no 10x matrix; open the run's filtered_feature_bc_matrix.h5."
            )
        name = pick(
            path.name, list(genomes), options, max(genomes, key=lambda k: _merit(genomes[k]))
        )
        group = genomes[name]
        features = _features(group)
        barcodes = texts(group["barcodes"])
        rows = cells_to_read(path.name, len(barcodes), len(group["data"]), options)
        values = compressed_rows(group, (len(barcodes), len(features)), rows)
    notes = [f"Used the genome {name}, of {', '.join(genomes)}."] * (len(genomes) > 1)
    data = _expression_only(
        path, values, barcodes if rows is None else barcodes[rows], features, notes
    )
    data.uns |= {"layer": name, "layers": list(genomes)}
    return data


def _features(group: h5py.Group) -> pd.DataFrame:
    v3 = ["features/id", "features/name", "features/feature_type"]
    columns = v3 if "features" in group else ["genes", "gene_names"]
    return pd.DataFrame(dict(enumerate(texts(group[column]) for column in columns)))


def _merit(genome: h5py.Group) -> tuple[bool, int]:
    """Of several genomes, a known one that most of the reads belong to."""
    return bool(identify(_features(genome)[1].to_numpy()).known.any()), len(genome["data"])


def _expression_only(
    path: Path, values: sparse.csr_array, barcodes: Texts, features: pd.DataFrame, notes: list[str]
) -> AnnData:
    """`features` has ID, name and kind, or only the first one or two of them."""
    names = features[min(1, features.shape[1] - 1)].fillna(features[0])
    table = pd.DataFrame({"gene_ids": features[0].to_numpy()}, index=names)
    if 2 in features and not (expression := features[2] == "Gene Expression").all():
        others = features[2][~expression].value_counts()
        listed = ", ".join(f"{count:,} {kind}" for kind, count in others.items())
        notes.append(f"Kept gene expression only, and left out these features: {listed}.")
        values, table = values[:, expression.to_numpy()], table[expression.to_numpy()]
    return assemble(path, values, pd.DataFrame(index=barcodes), table, notes)


def _files_beside(path: Path) -> dict[str, Path]:
    """By role. A list goes with the matrix whose name starts with its prefix, as GEO has them."""
    prefixes: dict[str, dict[Path, str]] = {"matrix": {}, "genes": {}, "barcodes": {}}
    for file in sorted(path.parent.iterdir()):
        if part := _PART.fullmatch(file.name):
            role = {".mtx": "matrix", "barc": "barcodes"}.get(part[2][:4].lower(), "genes")
            prefixes[role][file] = part[1]
    matrices, runs = prefixes.pop("matrix"), []
    for matrix in [path] if path in matrices else matrices:
        run = {"matrix": matrix}
        for role, lists in prefixes.items():
            # Of prefixes of one name, the longest sorts last.
            fitting = [file for file, prefix in lists.items() if matrix.name.startswith(prefix)]
            run |= {role: max(fitting, key=lists.__getitem__)} if fitting else {}
        runs.append(run)
    own = [run for run in runs if path.name.lower() in (f.name.lower() for f in run.values())]
    return min(own, key=lambda run: len(run["matrix"].name), default={})


def _rows(path: Path) -> list[list[str]]:
    return [line.strip().split("\t") for line in read_lines(path) if has_content(line)]
