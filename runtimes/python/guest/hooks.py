"""Adjusts a library module when it is first imported, so that the server need not import it."""

from __future__ import annotations

import sys
from importlib.machinery import PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_waiting: dict[str, Callable[[Any], None]] = {}


def after_import(name: str, adjust: Callable[[Any], None]) -> None:
    if name in sys.modules:
        adjust(sys.modules[name])
    else:
        _waiting[name] = adjust


class _Finder:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        spec: Any = PathFinder.find_spec(name, path, target) if name in _waiting else None
        if spec is not None:
            load = spec.loader.exec_module

            def load_and_adjust(module: Any) -> None:
                load(module)
                _waiting[name](module)

            spec.loader.exec_module = load_and_adjust
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
