"""The recorded randomness, behind os.urandom and so behind random, secrets and uuid."""

from __future__ import annotations

import os
import sys
from itertools import count

from .hooks import after_import
from .usage import RANDOM, usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_system_urandom = os.urandom


class Entropy:
    def __init__(self) -> None:
        self._seed = b""
        self._draws = count()
        # The state that we gave the generator behind random.random, until the
        # script seeds it. Draws happen in C, so only a changed state shows them.
        self._untouched: Any = None

    def start(self, seed: bytes) -> None:
        self._seed = bytes(seed)
        if "random" in sys.modules:
            self._seed_shared_generator()
        if "numpy.random" in sys.modules:  # or every child would repeat the server's numbers
            sys.modules["numpy.random"].seed(list(self._derive(b"numpy", 32)))

    def _derive(self, purpose: bytes, size: int) -> bytes:
        try:
            from _sha3 import shake_256  # spares loading OpenSSL
        except ImportError:
            from hashlib import shake_256
        return bytes(shake_256(self._seed + purpose).digest(size))

    def urandom(self, size: int) -> bytes:
        if not usage.live:
            return _system_urandom(size)
        if size < 0:
            raise ValueError("negative argument not allowed")
        usage.note(RANDOM)
        return self._derive(b"%d" % next(self._draws), size)

    def _seed_shared_generator(self) -> None:
        self._generator.seed(int.from_bytes(self._derive(b"random", 32), "little"))
        self._untouched = self._generator.getstate()

    def settle(self) -> None:
        """Notes any draws from the generator that we seeded."""
        if self._untouched is not None and self._untouched != self._generator.getstate():
            usage.note(RANDOM)
        self._untouched = None

    def adjust_random(self, module: Any) -> None:
        generator = self._generator = module.random.__self__
        plain_seed = module.Random.seed

        def seed(instance: Any, a: Any = None, version: int = 2) -> None:
            plain_seed(instance, int.from_bytes(self.urandom(32), "little") if a is None else a, version)

        def seed_shared(a: Any = None, version: int = 2) -> None:
            self.settle()
            generator.seed(a, version)

        def setstate(state: Any) -> None:
            self.settle()
            generator.setstate(state)

        def getstate() -> Any:
            if self._untouched is not None:
                usage.note(RANDOM)
            return generator.getstate()

        module.Random.seed = seed
        vars(module).update(seed=seed_shared, setstate=setstate, getstate=getstate)
        if self._seed:
            self._seed_shared_generator()


entropy = Entropy()


def _adjust_uuid(module: Any) -> None:
    """Has uuid1 use the recorded clock and a random node, not libuuid and the network card."""
    vars(module).update(_generate_time_safe=None, _GETTERS=[])


def install() -> None:
    vars(os)["urandom"] = entropy.urandom
    after_import("random", entropy.adjust_random)
    after_import("uuid", _adjust_uuid)
