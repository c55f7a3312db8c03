# PyInstaller's recipe. packaging/build.py lays out what it reads, in build/stage.
import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

HERE = Path(SPECPATH)
STAGE = HERE.parents[1] / "build/stage"
VERSION = (STAGE / "version").read_text()
SOURCE = STAGE / "source"

modules = [
    ".".join(file.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    for file in SOURCE.rglob("*.py")
]
data = [
    (str(file), str(file.parent.relative_to(SOURCE)))
    for file in SOURCE.rglob("*.*")
    if file.suffix not in (".py", ".pyc")
]
metadata = [each for name in (STAGE / "libraries").read_text().split() for each in copy_metadata(name)]
analysis = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(SOURCE)],
    datas=data + metadata,
    hiddenimports=[
        *modules,
        *(f"matplotlib.backends.backend_{name}" for name in ("agg", "pdf", "svg")),
        *("scipy.stats", "scipy.optimize", "PySide6.QtSvg"),
    ],
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
    # Optional imports of the libraries, which the build machine may happen to have.
    excludes=[
        *("tkinter", "pytest", "mypy", "IPython", "pyarrow", "openpyxl", "statsmodels", "scanpy"),
        *("torch", "dask", "pyqtgraph.examples", "PySide6.QtQml", "PySide6.QtQuick"),
    ],
    # numba reads the source of the kernels that it caches.
    module_collection_mode={"cellgui": "py"},
)
archive = PYZ(analysis.pure)
icon = {"win32": str(STAGE / "cellgui.ico"), "darwin": str(STAGE / "cellgui.icns")}.get(sys.platform)
programs = [
    EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=name != "cellgui",
        icon=icon,
        version=str(STAGE / "version-info") if sys.platform == "win32" else None,
        upx=False,
        codesign_identity=os.environ.get("MACOS_IDENTITY") or None,
        entitlements_file=str(HERE / "entitlements.plist"),
    )
    for name in ("cellgui", "cellgui-batch")
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="cellgui", upx=False)

if sys.platform == "darwin":
    licences = Tree(str(STAGE / "licences"), prefix="licences")
    BUNDLE(
        folder,
        licences,
        name="cellgui.app",
        icon=icon,
        version=VERSION,
        bundle_identifier="org.cellgui.cellgui",
        info_plist={
            "CFBundleExecutable": "cellgui",
            "LSBackgroundOnly": False,  # which the console program beside it would turn on
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "AnnData",
                    "CFBundleTypeExtensions": ["h5ad"],
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Alternate",
                }
            ],
        },
    )
