"""What the call has used beyond its script and input, which decides whether it may be cached."""

from __future__ import annotations

CLOCK, RANDOM, EXECUTION_ID, DURATION, UNRECORDED = 1, 2, 4, 8, 16


class Usage:
    def __init__(self) -> None:
        self.used = 0
        # False in the server, and while a library sets itself up on import. What
        # it does then is not the lambda's doing, and goes straight to the system.
        self.live = False

    def note(self, use: int) -> None:
        self.used |= use


usage = Usage()
