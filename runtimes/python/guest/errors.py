"""Exceptions for the sandbox's refusals, and the way from any exception back to the host's Error."""

from __future__ import annotations

import builtins
import errno
import os

from . import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, TypeVar

    E = TypeVar("E", bound=BaseException)

_MAX_MESSAGE = 16 << 10
_MAX_EXCERPT = 4 << 10
_GROUP: Any = getattr(builtins, "BaseExceptionGroup", ())  # since Python 3.11

# The text of the script and of its local modules, by the file name in their code.
sources: dict[str, str] = {}


def tagged(error: E, kind: str, message: str, hint: str = "") -> E:
    """Says how error is reported, should the script not catch it."""
    vars(error)["_sluice"] = {"kind": kind, "message": message, "hint": hint}
    return error


def refusal(base: type[E], kind: str, reason: str, hint: str = "") -> E:
    message = f"{reason}; {hint}" if hint else reason
    return tagged(base(message), kind, message, hint)


def from_host(error: dict[str, Any], op: str, name: str | None, to: str | None) -> Exception:
    """Returns what CPython would raise in the place of the host's error."""
    kind, message, hint = error["kind"], error["message"], error.get("hint", "")
    if kind == "denied":
        return tagged(PermissionError(message), kind, message, hint)
    if kind != "exception":
        return tagged(OSError(message), kind, message, hint)
    if op == "fetch":
        return ConnectionError(message)
    number = getattr(errno, error.get("code", ""), None)
    if number is None:
        return RuntimeError(message) if op == "func" else OSError(message)
    failure = OSError(number, os.strerror(number), name, None, to)
    return tagged(failure, kind, _summary(failure))


def _summary(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:
        text = "<exception str() failed>"
    text = "\n".join([text, *map(str, getattr(error, "__notes__", ()))])[:_MAX_MESSAGE]
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def split_lines(source: str) -> list[str]:
    """Splits where Python's parser does, which is at fewer characters than str.splitlines."""
    return source.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _line(file: str, number: int) -> str:
    lines = split_lines(sources[file])
    return lines[number - 1] if 0 < number <= len(lines) else ""


def place(code: CodeType, instruction: int, line: int | None) -> dict[str, Any]:
    excerpt = _line(code.co_filename, line or 0)
    found = {"file": code.co_filename, "line": line or 0, "excerpt": excerpt[:_MAX_EXCERPT]}
    if hasattr(code, "co_positions"):  # since Python 3.11
        start, _, offset, _ = list(code.co_positions())[instruction // 2]
        if start == line and offset is not None:
            found["column"] = len(excerpt.encode()[:offset].decode(errors="ignore")) + 1
    return found


def _innermost(error: BaseException, script: str) -> dict[str, Any]:
    trace, last = error.__traceback__, None
    while trace:
        if trace.tb_frame.f_code.co_filename == script:
            last = trace
        trace = trace.tb_next
    return place(last.tb_frame.f_code, last.tb_lasti, last.tb_lineno) if last else {}


def describe(error: BaseException, script: str) -> dict[str, Any]:
    """Returns an uncaught exception as the host's Error."""
    outer = error
    # A group, such as a TaskGroup raises, says only how many failed. Its first member says why.
    while isinstance(error, _GROUP):
        error = error.exceptions[0]
    if isinstance(error, SyntaxError) and error.filename is not None and error.filename in sources:
        return {
            "kind": "syntax",
            "message": f"{type(error).__name__}: {error.msg}",
            "file": error.filename,
            "line": error.lineno or 0,
            "column": max(error.offset or 0, 0),
            "excerpt": _line(error.filename, error.lineno or 0)[:_MAX_EXCERPT],
        }
    if "_sluice" in vars(error):
        what = vars(error)["_sluice"]
    elif isinstance(error, MemoryError):
        what = {"kind": "memory", "message": _summary(error)}
    elif isinstance(error, SystemExit):
        hint = "a lambda ends by returning its result"
        what = {"kind": "exception", "message": f"{_summary(error)}; {hint}", "hint": hint}
    elif kernel.refused(error):
        hint = kernel.EXPLANATION
        summary = _summary(error).replace(f" ({hint})", "")
        what = {"kind": "denied", "message": f"{summary}; {hint}", "hint": hint}
    else:
        what = {"kind": "exception", "message": _summary(error)}
    # A StopIteration that leaves a coroutine is replaced by an error with no frame of the script.
    places = (_innermost(e, script) for e in (error, outer, error.__cause__) if e is not None)
    return {**what, **next(filter(None, places), {"file": script})}
