"""Lines of delimited numbers, straight into a sparse matrix. Most are zeros, and cost little."""

import numpy as np
from scipy import sparse

from ..arrays import Bools, Floats, Ints, Texts
from ..work import kernel

_TAB, _END, _SPACE, _QUOTE, _PLUS, _MINUS, _POINT, _ZERO, _E = b'\t\n "+-.0e'
_LOWER_CASE = 32
_LARGEST = float(np.finfo(np.float32).max)
_POWERS = 10.0 ** np.arange(309)


def parse_lines(
    lines: list[str], delimiter: str, is_value: Bools
) -> tuple[sparse.csr_array, Texts]:
    """The value columns, and the others as text. Anything irregular raises ValueError."""
    text, width = "\n".join([*lines, ""]).encode(), int(is_value.sum())
    indptr, indices = np.zeros(len(lines) + 1, np.int32), np.empty(len(lines) * width, np.int32)
    data, spans = (
        np.empty(len(indices), "f4"),
        np.empty((len(lines), len(is_value) - width, 2), int),
    )
    if not _parse(
        np.frombuffer(text, np.uint8), ord(delimiter), is_value, indptr, indices, data, spans
    ):
        raise ValueError("a line has other fields than the first, or a value is no number")
    labels = [_unquoted(text[start:end].decode()) for start, end in spans.reshape(-1, 2).tolist()]
    stored = data[: indptr[-1]].copy(), indices[: indptr[-1]].copy(), indptr
    return sparse.csr_array(stored, (len(lines), width)), np.array(labels, object).reshape(
        spans.shape[:2]
    )


def _unquoted(label: str) -> str:
    return (
        label[1:-1].replace('""', '"') if label.startswith('"') and label.endswith('"') else label
    )


@kernel
def _parse(
    text: Ints, mark: int, is_value: Bools, indptr: Ints, indices: Ints, data: Floats, spans: Ints
) -> bool:
    """Every loop stops at the end of a line, and the text ends with one."""
    at, stored, last = 0, 0, len(is_value) - 1
    for row in range(len(spans)):
        values = labels = 0
        for column in range(last + 1):
            while mark == _SPACE and (text[at] == _SPACE or text[at] == _TAB):
                at += 1
            if not is_value[column]:
                spans[row, labels, 0], at = at, _label_end(text, at, mark)
                spans[row, labels, 1], labels = at, labels + 1
                if at < 0:
                    return False
            elif text[at] == _ZERO and text[at + 1] == mark:
                at, values = at + 1, values + 1
            else:
                value, at = _number(text, at, mark)
                if not abs(value) <= _LARGEST:
                    return False
                indices[stored], data[stored] = values, value
                stored, values = stored + (data[stored] != 0), values + 1
            while column == last and mark == _SPACE and text[at] == _SPACE:
                at += 1
            if text[at] != (_END if column == last else mark):
                return False
            at += 1
        indptr[row + 1] = stored
    return at == len(text)


@kernel
def _label_end(text: Ints, at: int, mark: int) -> int:
    """-1 if a quote is left open."""
    quoting, inside = text[at] == _QUOTE, False
    while text[at] != _END and (inside or text[at] != mark):
        inside ^= quoting and text[at] == _QUOTE
        at += 1
    return -1 if inside else at


@kernel
def _number(text: Ints, at: int, mark: int) -> tuple[float, int]:
    """Its value, or NaN, and where it ends. It may be quoted, or padded with spaces."""
    while text[at] == _QUOTE or text[at] == _SPACE:
        at += 1
    sign = -1.0 if text[at] == _MINUS else 1.0
    at += text[at] == _MINUS or text[at] == _PLUS
    value, digits, point = 0.0, 0, -1
    while _ZERO <= text[at] < _ZERO + 10 or (text[at] == _POINT and point < 0):
        if text[at] == _POINT:
            point = digits
        else:
            value, digits = 10 * value + (text[at] - _ZERO), digits + 1
        at += 1
    power = point - digits if point >= 0 else 0
    if digits and text[at] | _LOWER_CASE == _E:
        direction = -1 if text[at + 1] == _MINUS else 1
        at += 1 + (text[at + 1] == _MINUS or text[at + 1] == _PLUS)
        exponent = digits = 0
        while _ZERO <= text[at] < _ZERO + 10:
            exponent, digits, at = min(10 * exponent + text[at] - _ZERO, 999), digits + 1, at + 1
        power += direction * exponent
    while text[at] == _QUOTE or (text[at] == _SPACE and mark != _SPACE):
        at += 1
    scale = _POWERS[min(abs(power), len(_POWERS) - 1)]
    return sign * (value * scale if power > 0 else value / scale) if digits else np.nan, at
