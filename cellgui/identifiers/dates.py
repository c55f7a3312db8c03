"""Gene names that a spreadsheet took for dates."""

import re
from collections.abc import Iterable

_MONTHS = {3: "MARCH", 9: "SEPT", 10: "OCT", 12: "DEC"}
_SPELT = {"MAR": 3, "MRZ": 3, "MÄR": 3, "SEP": 9, "OCT": 10, "OKT": 10, "DEC": 12, "DEZ": 12}
_LAST = {3: 11, 9: 15, 10: 11, 12: 2}
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<day>\d\d?)[-. ]+(?P<name>[a-zä]{3})t?\.?([- ]\d{2,4})?",
        r"(?P<name>[a-z]{3})[- ](?P<day>\d\d)",
        r"\d{4}-(?P<month>\d\d)-(?P<day>\d\d)([ T]00:00:00)?",
    )
]


def undated(names: Iterable[str]) -> list[str]:
    """2-Sep is SEPT2. If 1-Mar comes twice, the first was MARC1, which sorts before MARCH1."""
    restored = [_symbol(name) or name for name in names]
    for march in ("MARCH1", "MARCH2"):
        if restored.count(march) == 2:
            restored[restored.index(march)] = march.replace("H", "")
    return restored


def _symbol(name: str) -> str | None:
    for form in _FORMS:
        if found := form.fullmatch(name):
            parts = found.groupdict()
            month = (
                int(parts["month"]) if "month" in parts else _SPELT.get(parts["name"].upper(), 0)
            )
            if 1 <= (day := int(parts["day"])) <= _LAST.get(month, 0):
                return "SEP15" if (month, day) == (9, 15) else f"{_MONTHS[month]}{day}"
    return None
