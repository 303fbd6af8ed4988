"""Compiles the user's source, and reports one that nests too deeply as the syntax error that it is."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

memory_limit = 0


def compile_source(source: Any, name: str, flags: int = 0) -> Any:
    try:
        return compile(source, name, "exec", flags, dont_inherit=True)
    except RecursionError:
        pass
    except MemoryError as error:
        # The parser raises this when its own stack is full, and says so only since Python 3.12.
        if "too complex" not in str(error) and not _has_had_room():
            raise
    raise SyntaxError("the source nests too deeply for Python to compile", (name, 0, 0, ""))


def _has_had_room() -> bool:
    """Reports whether the process has stayed within the limit, beyond which alone an allocation is refused."""
    if sys.platform == "win32":
        return False
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) < memory_limit
