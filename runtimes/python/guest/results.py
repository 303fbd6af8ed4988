"""From what a lambda returns to its output."""

from __future__ import annotations

import re
from json import JSONEncoder

_STRING_OR_NON_FINITE = r'("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity'


def _plain(value: object) -> object:
    return list(value) if isinstance(value, (set, frozenset)) else str(value)


def to_json(value: object, indent: int | None = None) -> str:
    text = JSONEncoder(indent=indent, ensure_ascii=False, default=_plain).encode(value)
    if "NaN" in text or "Infinity" in text:
        return re.sub(_STRING_OR_NON_FINITE, lambda match: match[1] or "null", text)
    return text


def to_output(value: object) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else to_json(value, indent=2)
