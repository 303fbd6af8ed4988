"""What the call has used beyond its script and input, which decides whether it may be cached."""

from __future__ import annotations

from _thread import get_ident

from .hooks import after_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CLOCK, RANDOM, EXECUTION_ID, DURATION, UNRECORDED = 1, 2, 4, 8, 16


class Usage:
    def __init__(self) -> None:
        self.used = 0
        self.in_call = False
        # The threads in which a library is being imported for the script.
        self.importing: list[int] = []

    @property
    def live(self) -> bool:
        """Is false in the server, and while a library sets itself up on import.

        What happens then is not the lambda's doing, and goes straight to the system.
        """
        return self.in_call and not (self.importing and get_ident() in self.importing)

    def note(self, use: int) -> None:
        self.used |= use


usage = Usage()


def _adjust_threading(module: Any) -> None:
    """The order in which threads run is not recorded."""
    plain_start = module.Thread.start

    def start(thread: object) -> None:
        if usage.in_call:
            usage.note(UNRECORDED)
        plain_start(thread)

    module.Thread.start = start


def install() -> None:
    after_import("threading", _adjust_threading)
