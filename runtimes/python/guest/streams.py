"""sys.stdout and sys.stderr: a log entry for each line."""

from __future__ import annotations

import io
import sys
from codecs import getincrementaldecoder

from .channel import LOG, channel, utf8

_LOG_OVERHEAD = 16  # wire.LogOverhead


class Stream(io.TextIOBase):
    encoding = "utf-8"
    errors = "replace"
    # The bytes of logs that the host still takes, from both streams together.
    room = 0

    def __init__(self, level: bytes) -> None:
        self._level = level
        self._held: list[str] = []
        self.is_output = False
        self.buffer = _Bytes(self)

    def writable(self) -> bool:
        return True

    def reconfigure(self, **_: object) -> None:
        """Accepts any settings: logs are always UTF-8, a line at a time."""

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if self.is_output:
            self._held.append(text)
        elif Stream.room >= 0:
            self._held.append(text)
            if "\n" in text:
                *lines, rest = self.take().split("\n")
                self._held.append(rest)
                for line in lines:
                    self._log(line.removesuffix("\r"))
        return len(text)

    def take(self) -> str:
        """Returns what was written and not yet logged."""
        held, self._held = self._held, []
        return "".join(held)

    def finish(self) -> None:
        """Logs what is held: a line without an end, or the output of a script that failed."""
        if rest := self.take():
            for line in rest.removesuffix("\n").split("\n"):
                self._log(line)

    def _log(self, line: str) -> None:
        if Stream.room >= 0:
            entry = utf8(line[: Stream.room + 1])[: Stream.room + 1]
            Stream.room -= len(entry) + _LOG_OVERHEAD
            channel.send(LOG, self._level, entry)


class _Bytes(io.RawIOBase):
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._decoder = getincrementaldecoder("utf-8")("replace")

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._stream.write(self._decoder.decode(bytes(data)))
        return len(data)


stdout, stderr = Stream(b"log"), Stream(b"error")


def install() -> None:
    stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
    vars(sys).update(stdin=stdin, stdout=stdout, stderr=stderr, __stdout__=stdout, __stderr__=stderr)
