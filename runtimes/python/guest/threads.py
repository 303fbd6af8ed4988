"""Holds a script to its number of threads, with an error that it can catch. The host kills one that gets past."""

from __future__ import annotations

import _thread

from .errors import refusal
from .hooks import after_import
from .usage import UNRECORDED, usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def install(most: int, stack: int) -> None:
    def adjust(threading: Any) -> None:
        plain_start = threading.Thread.start

        def start(thread: object) -> None:
            if usage.in_call:
                usage.note(UNRECORDED)  # the order in which threads run is not recorded
            if _thread._count() >= most:
                reason = f"Limit exceeded: the number of threads may be at most {most}"
                raise refusal(RuntimeError, "limit", reason, "share them with a ThreadPoolExecutor")
            plain_start(thread)

        threading.Thread.start = start

    _thread.stack_size(stack)
    after_import("threading", adjust)
