"""R's saved objects as plain data. Nothing in a file is ever run."""

from pathlib import Path
from typing import Any

from .failures import foreign, reading
from .options import check_bytes

_GROWTH = 16  # from a compressed file to its objects in memory
# Objects carry the functions that made them, which are of no use here.
_CODE = {"CLO", "ENV", "PROM", "LANG", "DOT", "BCODE", "BUILTIN", "SPECIAL", "EXTPTR", "EXPR"}


def read_r(path: Path) -> Any:
    import rdata  # slow to load, and seldom needed

    class DataOnly(rdata.conversion.SimpleConverter):  # type: ignore[misc]
        def _convert_next(self, data: Any) -> Any:
            kind = data.info.type.name if isinstance(data, rdata.parser.RObject) else ""
            return None if kind in _CODE else super()._convert_next(data)

    with reading(path):
        check_bytes(path.name, _GROWTH * path.stat().st_size)
        with foreign(path):
            return DataOnly().convert(rdata.parser.parse_data(path.read_bytes()))
