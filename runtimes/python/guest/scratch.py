"""Temporary files, which live in the call's own memory. Packages want them: openpyxl does for each sheet."""

from __future__ import annotations

import errno
import io
import os
from itertools import count

from .channel import channel
from .hooks import after_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FOLDER = os.path.join(os.path.abspath(os.sep), "<temporary>", "")
_contents: dict[str, io.BytesIO] = {}
_numbers = count(1)


def ask(op: str, name: str, data: bytes = b"", **request: Any) -> tuple[dict[str, Any], bytes]:
    """Makes a request about a file: of the host, unless the file is a temporary one."""
    if not name.startswith(_FOLDER):
        return channel.ask(op, data, name=name, **request)
    if op == "exists":
        return {"found": name in _contents}, b""
    if request.get("create"):
        _contents.setdefault(name, io.BytesIO())
    if name not in _contents:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
    file = _contents[name]
    if op == "truncate" or request.get("truncate"):
        file.truncate(request.get("length", 0))
    file.seek(request.get("offset", 0), os.SEEK_END if request.get("append") else os.SEEK_SET)
    if op == "read":
        return {}, file.read(request["length"] or -1)
    if op == "write":
        file.write(data)
    elif op == "unlink":
        del _contents[name]
    elif op not in ("stat", "writable", "truncate"):
        raise OSError(errno.ENOTSUP, f"a temporary file of a lambda does not support {op}", name)
    info = {"type": "file", "size": file.seek(0, os.SEEK_END), "mode": 0o600, "modified": 10**15}
    return {"info": info}, b""


def _temporary_file(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: str | None = None,
    newline: str | None = None,
    suffix: str | None = None,
    errors: str | None = None,
    **_: object,
) -> Any:
    return open(f"{_FOLDER}{next(_numbers)}{suffix or ''}", mode, buffering, encoding, errors, newline)


def _adjust_tempfile(module: Any) -> None:
    module.TemporaryFile = module.NamedTemporaryFile = _temporary_file


def install() -> None:
    after_import("tempfile", _adjust_tempfile)
