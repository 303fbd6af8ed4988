"""Holds what zlib, bz2 and lzma decompress to the limit, and so gzip, zipfile and tarfile too."""

from __future__ import annotations

import sys

from .errors import refusal
from .hooks import after_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# CPython holds a result twice while it joins its blocks, so a long one is taken in steps.
_STEP = 16 << 20
_DEFLATE_RATIO = 1032  # the most that one byte can stand for


def _spelt(size: int) -> str:
    """Writes a size in the largest unit that divides it, as the host does."""
    units = ((1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB"), (1, "B"))
    return next(f"{size // unit}{name}" for unit, name in units if size % unit == 0)


class Decompressor:
    """Stands for one of CPython's, and counts what it gives."""

    limit = sys.maxsize

    def __init__(self, plain: Any, given: int = 0) -> None:
        self._plain, self._given = plain, given

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_plain"), name)

    def decompress(self, data: Any, max_length: int = -1) -> bytes:
        wanted = max_length if max_length >= 0 else sys.maxsize
        pieces = []
        while True:
            step = min(wanted, _STEP, max(self.limit - self._given, 0) + 1)
            pieces.append(self._count(self._plain.decompress(data, step)))
            wanted -= len(pieces[-1])
            if len(pieces[-1]) < step or not wanted or self._plain.eof:
                return b"".join(pieces)
            data = getattr(self._plain, "unconsumed_tail", b"")  # the others keep it to themselves

    def _count(self, piece: bytes) -> bytes:
        self._given += len(piece)
        if self._given > self.limit:
            # No OSError, which bz2 takes for the end of the data.
            reason = f"Limit exceeded: the size of decompressed data may be at most {_spelt(self.limit)}"
            raise refusal(ValueError, "limit", reason, "raise it with --max-decompressed")
        return piece


class _Inflater(Decompressor):
    """What zlib.decompressobj returns, for which a length of 0 is no bound."""

    def decompress(self, data: Any, max_length: int = 0) -> bytes:
        if max_length < 0:
            raise ValueError("max_length must be non-negative")
        return super().decompress(data, max_length or -1)

    @property
    def unconsumed_tail(self) -> Any:
        return b"" if self._plain.eof else self._plain.unconsumed_tail  # where steps leave a copy of unused_data

    def flush(self, *length: int) -> bytes:
        rest = self.decompress(self.unconsumed_tail) if self.unconsumed_tail else b""
        return rest + self._count(self._plain.flush(*length))

    def copy(self, *_: object) -> _Inflater:
        return _Inflater(self._plain.copy(), self._given)

    __copy__ = __deepcopy__ = copy


def _counting(plain: Any) -> type[Decompressor]:
    """Returns a class to stand for one of CPython's, since isinstance and annotations need a class."""

    def init(self: Decompressor, *arguments: Any, **options: Any) -> None:
        Decompressor.__init__(self, plain(*arguments, **options))

    return type(plain.__name__, (Decompressor,), {"__init__": init, "__module__": plain.__module__})


class _Zlib:
    """Has the stand-ins for zlib's functions as methods, which like built-ins do not bind to another class."""

    def __init__(self, zlib: Any) -> None:
        self._decompress, self._decompressobj = zlib.decompress, zlib.decompressobj

    def decompressobj(self, *arguments: Any, **options: Any) -> _Inflater:
        return _Inflater(self._decompressobj(*arguments, **options))

    def decompress(self, data: Any, /, wbits: int = 15, bufsize: int = 16384) -> Any:
        if memoryview(data).nbytes * _DEFLATE_RATIO > Decompressor.limit:
            stream = self.decompressobj(wbits)
            whole = stream.decompress(data)
            if stream.eof:
                return whole
        return self._decompress(data, wbits, bufsize)  # it is short, or cut short and so an error


def _adjust_zlib(zlib: Any) -> None:
    counting = _Zlib(zlib)
    zlib.decompress, zlib.decompressobj = counting.decompress, counting.decompressobj
    if hasattr(zlib, "_ZlibDecompressor"):  # gzip's, since Python 3.12
        zlib._ZlibDecompressor = _counting(zlib._ZlibDecompressor)


def _adjust_bz2(bz2: Any) -> None:
    bz2.BZ2Decompressor = _counting(bz2.BZ2Decompressor)


def _adjust_lzma(lzma: Any) -> None:
    lzma.LZMADecompressor = _counting(lzma.LZMADecompressor)


def install() -> None:
    if "zlib" in sys.builtin_module_names:  # as on Debian, where no hook would see it load
        __import__("zlib")
    after_import("zlib", _adjust_zlib)
    after_import("bz2", _adjust_bz2)
    after_import("lzma", _adjust_lzma)
