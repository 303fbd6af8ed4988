"""open(), on top of the broker's stateless requests. Buffering and text are CPython's own."""

from __future__ import annotations

import errno
import io
import os
from _weakrefset import WeakSet

from .errors import refusal
from .scratch import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each read or write of a buffer is a round trip to the host.
_BUFFER = 128 << 10


class RemoteFile(io.RawIOBase):
    """A path and a position."""

    def __init__(self, name: Any, mode: str) -> None:
        self.name = name
        self.mode = mode.replace("t", "").replace("b", "").replace("+", "") + ("b+" if "+" in mode else "b")
        self._path = os.fsdecode(name)
        self._position = 0
        self._abandoned = False
        if "\0" in self._path:
            raise ValueError("embedded null byte")
        if "r" not in mode:
            self._write(b"", create=True, exclusive="x" in mode, truncate="w" in mode)
            if "a" in mode:
                self.seek(0, os.SEEK_END)
            return
        if "+" in mode:
            ask("writable", self._path)
        if self._info()["type"] == "dir":
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), name)

    def _info(self) -> Any:
        return ask("stat", self._path)[0]["info"]

    def _read(self, length: int) -> bytes:
        data = ask("read", self._path, offset=self._position, length=length)[1]
        self._position += len(data)
        return data

    def _write(self, data: bytes, **how: Any) -> Any:
        try:
            return ask("write", self._path, data, **how)[0]
        except OSError as error:
            if self._abandoned:
                files.lost = error
            raise

    def _dealloc_warn(self, _: object) -> None:
        """Is called by io before it closes a file that the script dropped, and ignores any error in that."""
        self._abandoned = True

    def _require(self, able: bool, action: str) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file")
        if not able:
            raise io.UnsupportedOperation(f"File not open for {action}")

    def readable(self) -> bool:
        return "r" in self.mode or "+" in self.mode

    def writable(self) -> bool:
        return self.mode != "rb"

    def seekable(self) -> bool:
        return True

    def readall(self) -> bytes:
        self._require(self.readable(), "reading")
        return self._read(0)

    def readinto(self, buffer: Any) -> int:
        self._require(self.readable(), "reading")
        view = memoryview(buffer).cast("B")
        data = self._read(len(view)) if view else b""
        view[: len(data)] = data
        return len(data)

    def write(self, buffer: Any) -> int:
        self._require(self.writable(), "writing")
        data = bytes(memoryview(buffer).cast("B")[: 32 * _BUFFER])  # a raw write may be short
        if "a" in self.mode:
            self._position = self._write(data, append=True)["info"]["size"]
        else:
            self._write(data, offset=self._position)
            self._position += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_CUR:
            offset += self._position
        elif whence == os.SEEK_END:
            offset += self._info()["size"]
        if offset < 0:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        self._position = offset
        return offset

    def truncate(self, size: int | None = None) -> int:
        self._require(self.writable(), "writing")
        size = self._position if size is None else size
        ask("truncate", self._path, length=size)
        return size


def _check_arguments(mode: str, buffering: int, *text_options: str | None) -> None:
    letters = set(mode)
    if len(letters) != len(mode) or letters - set("rwxabt+"):
        raise ValueError(f"invalid mode: {mode!r}")
    if len(letters & set("rwxa")) != 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    if "b" not in mode:
        if buffering == 0:
            raise ValueError("can't have unbuffered text I/O")
    elif "t" in mode:
        raise ValueError("can't have text and binary mode at once")
    else:
        for name, value in zip(("an encoding", "an errors", "a newline"), text_options):
            if value is not None:
                raise ValueError(f"binary mode doesn't take {name} argument")


class Files:
    def __init__(self) -> None:
        self.limit = 0
        self.lost: OSError | None = None  # a write that failed where the script could not see it
        self._opened: WeakSet[Any] = WeakSet()

    def open(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        closefd: bool = True,
        opener: object = None,
    ) -> Any:
        """Ignores opener, whose descriptor the broker could not use."""
        if isinstance(file, int):
            raise refusal(PermissionError, "denied", "A lambda has no file descriptors", "open a path")
        _check_arguments(mode, buffering, encoding, errors, newline)
        self._check_room()
        stream: Any = RemoteFile(os.fspath(file), mode)
        if buffering != 0:
            buffered = io.BufferedRandom if "+" in mode else io.BufferedReader if "r" in mode else io.BufferedWriter
            stream = buffered(stream, buffering if buffering > 1 else _BUFFER)
        if "b" not in mode:
            stream = io.TextIOWrapper(stream, encoding or "utf-8", errors, newline, buffering == 1)
            stream.mode = mode
        self._opened.add(stream)
        return stream

    def _still_open(self) -> list[Any]:
        found = []
        for stream in list(self._opened):
            try:
                if not stream.closed:
                    found.append(stream)
                    continue
            except ValueError:  # it was detached
                pass
            self._opened.discard(stream)
        return found

    def any_open(self) -> bool:
        return bool(self._opened and self._still_open())

    def _check_room(self) -> None:
        if 0 < self.limit <= len(self._opened) and len(self._still_open()) >= self.limit:
            reason = f"Limit exceeded: the number of open files may be at most {self.limit}"
            raise refusal(OSError, "limit", reason, "raise it with --max-open-files")

    def flush(self) -> None:
        """Writes out what the script left open, as the end of a Python program does."""
        if self._opened:
            for stream in self._still_open():
                stream.flush()
        if self.lost:
            raise self.lost


files = Files()
