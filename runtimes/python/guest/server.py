"""The fork server. It never sees a script or an input, so each child starts from the same clean state.

Its standard input is a socket to the host. A request is a letter and a number,
and each answer is a number:

    F, with a descriptor: fork a child that serves one call there. Gives its process id.
    W, with a process id: wait for that child, which the host has killed. Gives its wait status.
"""

from __future__ import annotations

import _signal
import gc
import os
import struct
import sys

from . import clock, entropy, hooks, inflation, kernel, records, scratch, streams, threads
from .call import Runner
from .channel import READY, channel, decode
from .system import system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_REQUEST, _NUMBER = struct.Struct("<ci"), struct.Struct("<i")
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 1, 22, 2
_KEPT_STATUSES = 256
# Python's own 700 has a script that builds a large value spend its time looking for cycles in it.
_ALLOCATIONS_PER_COLLECTION = 50_000


def main(encoded: str) -> None:
    settings = decode(encoded)
    sys.path += settings["sites"]
    if settings["forks"]:
        confine = _confinement(bytes.fromhex(settings["filter"])) if settings["filter"] else None
        _Server(_prepare(settings), confine).serve()
    else:
        _serve_once(settings)


def _prepare(settings: dict[str, Any]) -> Runner:
    for module in (hooks, clock, entropy, inflation, records, scratch):
        module.install()
    threads.install(settings["maxThreads"], settings["threadStack"])
    if settings["filter"]:
        kernel.install()
    system.install(settings["own"])
    runner = Runner(settings)
    # Packages keep the streams that they find, and nothing takes logs yet.
    streams.Stream.room = -1
    streams.install()
    for name, origin in settings["modules"].items():
        if origin:
            try:  # noqa: SIM105
                __import__(name)
            except Exception:  # a script that imports it meets the same error, and is told
                pass
    return runner


def _confinement(program: bytes) -> Callable[[], None]:
    """Returns the function with which a child ties its life to ours and adds its own filter."""
    try:
        import ctypes
    except ImportError as error:
        sys.exit(f"this Python cannot import ctypes, which sluice needs to confine it: {error}")

    class Filter(ctypes.Structure):
        _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))

    prctl = ctypes.CDLL(None).prctl
    prctl.argtypes = (ctypes.c_int, *[ctypes.c_ulong] * 4)
    second, server = Filter(len(program) // 8, program), os.getpid()

    def confine() -> None:
        if (
            prctl(_PR_SET_PDEATHSIG, _signal.SIGKILL, 0, 0, 0)
            or os.getppid() != server
            or prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(second), 0, 0)
        ):
            os._exit(1)

    return confine


class _Server:
    def __init__(self, runner: Runner, confine: Callable[[], None] | None) -> None:
        import _socket

        self._runner, self._confine = runner, confine
        self._control = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, 0)
        self._room = _socket.CMSG_SPACE(_NUMBER.size)
        self._statuses: dict[int, int] = {}

    def serve(self) -> None:
        gc.collect()
        gc.freeze()  # or a child's collections would copy every page
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        # Standard output is the null device. Standard error is a pipe, which a child could open through /proc.
        os.dup2(1, 2)
        os.write(0, _NUMBER.pack(0))
        try:
            while True:
                request, descriptors, _, _ = self._control.recvmsg(_REQUEST.size, self._room)
                if not request:
                    break
                letter, pid = _REQUEST.unpack(request)
                answer = self._fork(*_NUMBER.unpack(descriptors[0][2])) if letter == b"F" else self._wait(pid)
                os.write(0, _NUMBER.pack(answer))
                self._reap(os.WNOHANG)
        finally:
            if self._confine is None:  # no parent-death signal ends the children
                os.killpg(0, _signal.SIGKILL)
        self._reap(0)
        os._exit(0)

    def _fork(self, descriptor: int) -> int:
        try:
            pid = os.fork()
        except OSError as error:
            pid = -(error.errno or 1)
        if pid:
            os.close(descriptor)
            return pid
        try:
            os.dup2(1, 0)
            os.closerange(3, descriptor)
            os.closerange(descriptor + 1, 256)
            if self._confine:
                self._confine()
            self._statuses.clear()
            channel.connect(descriptor, descriptor)
            channel.send(READY)
            self._runner.serve()
        finally:
            os._exit(1)

    def _reap(self, options: int) -> None:
        try:
            while (ended := os.waitpid(-1, options))[0]:
                if ended[1] != _signal.SIGKILL:
                    self._statuses[ended[0]] = ended[1]
                    if len(self._statuses) > _KEPT_STATUSES:
                        del self._statuses[next(iter(self._statuses))]
        except ChildProcessError:
            pass

    def _wait(self, pid: int) -> int:
        try:
            return os.waitpid(pid, 0)[1]
        except ChildProcessError:
            return self._statuses.pop(pid, _signal.SIGKILL)


def _serve_once(settings: dict[str, Any]) -> None:
    """Serves one call on the standard streams, where there is no fork."""
    channel.connect(os.dup(0), os.dup(1))
    os.dup2(2, 1)
    if sys.platform == "win32":
        import _thread
        import _winapi

        def end_with_host() -> None:
            host = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, os.getppid())
            _winapi.WaitForSingleObject(host, _winapi.INFINITE)
            os._exit(1)

        _thread.start_new_thread(end_with_host, ())
    runner = _prepare(settings)
    channel.send(READY)
    runner.serve()
