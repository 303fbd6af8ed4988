"""The wire protocol: frames to and from the host."""

from __future__ import annotations

import json
import struct
from _thread import allocate_lock
from itertools import count
from os import read, write

from .errors import from_host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

READY, CALL, ASK, ANSWER, CANCEL, LOG, DONE = range(1, 8)

_HEADER, _SIZE = struct.Struct("<BII"), struct.Struct("<I")
_WORTH_JOINING = 1 << 16
# A script may replace the functions of the json module.
_encode = json.JSONEncoder().encode
decode = json.JSONDecoder().decode


def utf8(text: str) -> bytes:
    """Encodes text, with U+FFFD for each lone surrogate."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


class Channel:
    """Any thread may send and ask."""

    def __init__(self) -> None:
        self.sending = allocate_lock()
        self._receiving = allocate_lock()
        self._ids = count(1)
        self._answers: dict[int, list[bytes]] = {}

    def connect(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def _read(self, size: int) -> bytes:
        """Does without io's buffering, whose code costs a new child more to page in than it saves."""
        pieces = []
        while size:
            pieces.append(read(self._incoming, size))
            if not pieces[-1]:
                raise SystemExit("the host has gone")
            size -= len(pieces[-1])
        return b"".join(pieces)

    def send(self, kind: int, *parts: bytes, ask: int = 0) -> None:
        sizes = [len(part) for part in parts]
        header = _HEADER.pack(kind, ask, len(parts)) + b"".join(map(_SIZE.pack, sizes))
        pieces = [header + b"".join(parts)] if sum(sizes) < _WORTH_JOINING else [header, *parts]
        with self.sending:
            for piece in pieces:
                rest = memoryview(piece)
                while rest:
                    rest = rest[write(self._outgoing, rest) :]

    def send_head(self, kind: int, head: dict[str, Any], data: bytes, ask: int = 0) -> None:
        self.send(kind, _encode(head).encode(), data, ask=ask)

    def receive(self) -> tuple[int, list[bytes]]:
        """Returns the id and the parts of the next frame."""
        _, ask, parts = _HEADER.unpack(self._read(_HEADER.size))
        return ask, [self._read(size) for (size,) in _SIZE.iter_unpack(self._read(parts * _SIZE.size))]

    def ask(self, op: str, data: bytes = b"", **request: Any) -> tuple[dict[str, Any], bytes]:
        """Returns the host's reply and its data, or raises the host's error."""
        ask = next(self._ids)
        self.send_head(ASK, {"op": op, **request}, data, ask)
        while ask not in self._answers:
            with self._receiving:
                if ask not in self._answers:
                    answered, parts = self.receive()
                    self._answers[answered] = parts
        head, *rest = self._answers.pop(ask)
        reply = decode(head.decode())
        if "error" in reply:
            raise from_host(reply["error"], op, request.get("name"), request.get("to"))
        return reply, rest[0] if rest else b""


channel = Channel()
