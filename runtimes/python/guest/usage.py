"""What the call has used beyond its script and input, which decides whether it may be cached."""

from __future__ import annotations

from _thread import get_ident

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

    def id(self, value: object, /) -> int:
        """Stands for id in a script: an address differs from run to run."""
        self.note(UNRECORDED)
        return id(value)

    def note_addresses(self, output: bytes) -> None:
        """Looks for a default repr, as in <Report object at 0x7f3a9c1d2e50>."""
        if b" at 0x" in output:
            self.note(UNRECORDED)


usage = Usage()
