"""The recorded clock, behind every function of time and datetime that tells the present."""

from __future__ import annotations

import _datetime
import gc
import os
import sys
import time
from types import SimpleNamespace

from .hooks import after_import
from .usage import CLOCK, UNRECORDED, usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MAX_READINGS = 100_000  # wire.MaxReadings
_real = SimpleNamespace(**vars(time))


class Clock:
    """Counts microseconds since the epoch, and never goes back."""

    def __init__(self) -> None:
        # The first reading, and then the step to each next one.
        self.readings: list[int] = []
        self._replay: list[int] = []
        self._last = 0
        self._offset = 0
        self._zone = os.environ.get("TZ", "")

    def start(self, replay: list[int], zone: str) -> None:
        self._replay = replay[::-1]
        self._offset = (_real.time_ns() - _real.perf_counter_ns()) // 1000
        if zone != self._zone and hasattr(time, "tzset"):
            os.putenv("TZ", zone or ":/etc/localtime")
            time.tzset()

    def now(self) -> int:
        if not usage.live:
            return int(_real.time_ns()) // 1000
        ticks: int = _real.perf_counter_ns() // 1000
        if self._replay:
            self._offset = self._last + self._replay.pop() - ticks
        now = ticks + self._offset
        usage.note(CLOCK)
        if len(self.readings) < _MAX_READINGS:
            self.readings.append(now - self._last)
        else:
            usage.note(UNRECORDED)
        self._last = now
        return now

    def seconds(self) -> float:
        return self.now() / 1e6

    def nanoseconds(self) -> int:
        return self.now() * 1000


clock = Clock()


class _StandIn:
    """Takes the place of a function of time. Like a built-in, it does not bind as a method."""

    def __init__(self, name: str, use: int = 0) -> None:
        self.__name__ = name
        self.real: Callable[..., Any] = getattr(_real, name)
        self.use = use

    def __call__(self, *args: Any) -> Any:
        if usage.live:
            usage.note(self.use)
        return self.real(*args)


class _TakesSeconds(_StandIn):
    def __call__(self, seconds: float | None = None) -> Any:
        return self.real(clock.seconds() if seconds is None else seconds)


class _TakesTuple(_StandIn):
    def __call__(self, *args: Any) -> Any:
        if len(args) == (self.__name__ == "strftime"):
            args = (*args, _real.localtime(clock.seconds()))
        return self.real(*args)


def _now(cls: Any, tz: Any = None) -> Any:
    return cls.fromtimestamp(clock.seconds(), tz)


def _utcnow(cls: Any) -> Any:
    return cls.fromtimestamp(clock.seconds(), _datetime.timezone.utc).replace(tzinfo=None)


def _today(cls: Any) -> Any:
    return cls.fromtimestamp(clock.seconds())


def _replace_methods(builtin: type, **methods: Any) -> None:
    """Changes a built-in type in place: a subclass would show in repr, and fail C extensions.

    Python caches attribute lookups, so this must come before the first one.
    """
    (attributes,) = gc.get_referents(builtin.__dict__)
    attributes.update({name: classmethod(method) for name, method in methods.items()})


def _adjust_event_loop(module: Any) -> None:
    """Keeps the loop's own readings out of the record: their number differs from run to run."""
    call_at = module.BaseEventLoop.call_at

    def loop_time(_: object) -> Any:
        if not sys._getframe(1).f_globals.get("__name__", "").startswith("asyncio."):
            usage.note(UNRECORDED)
        return _real.monotonic()

    def noting_call_at(*args: Any, **options: Any) -> Any:
        usage.note(CLOCK)
        return call_at(*args, **options)

    module.BaseEventLoop.time = loop_time
    module.BaseEventLoop.call_at = noting_call_at


def _adjust_logging(module: Any) -> None:
    """Has relativeCreated count from the call's first record, and not from the moment of an import."""
    plain_init = module.LogRecord.__init__
    first: list[float] = []

    def init(record: Any, *args: Any, **options: Any) -> None:
        plain_init(record, *args, **options)
        if usage.live:
            first[:] = first or [record.created]
            record.relativeCreated = (record.created - first[0]) * 1000

    module.LogRecord.__init__ = init
    module._startTime = 0


def install() -> None:
    functions = vars(time)
    for name in ("time", "monotonic", "perf_counter"):
        functions.update({name: clock.seconds, f"{name}_ns": clock.nanoseconds})
    for name in ("localtime", "gmtime", "ctime"):
        functions[name] = _TakesSeconds(name)
    for name in ("asctime", "strftime"):
        functions[name] = _TakesTuple(name)
    functions["sleep"] = _StandIn("sleep", CLOCK)
    for name in list(functions):
        if name.startswith(("process_time", "thread_time", "clock_gettime")):
            functions[name] = _StandIn(name, UNRECORDED)
    _replace_methods(_datetime.datetime, now=_now, utcnow=_utcnow)
    _replace_methods(_datetime.date, today=_today)
    after_import("logging", _adjust_logging)
    after_import("asyncio.base_events", _adjust_event_loop)
