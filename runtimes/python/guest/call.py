"""One call, from its frame to the frame that ends it."""

from __future__ import annotations

import _signal
import builtins
import os
import sys
from collections.abc import Awaitable
from types import ModuleType

from . import compiler, errors, program
from .channel import DONE, channel, decode, utf8
from .clock import clock
from .entropy import entropy
from .files import files
from .hooks import after_import
from .imports import Imports, import_library
from .inflation import Decompressor
from .records import note_bypass, read_input
from .results import to_output
from .services import Host, fetch
from .streams import Stream, stderr, stdout
from .system import system
from .usage import usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any, NoReturn

_NO_RETURN = object()


def _blocked(name: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        hint = "a lambda cannot make code from strings, but json.loads and ast.literal_eval read data"
        raise errors.refusal(PermissionError, "denied", f"{name} is blocked", hint)

    return refuse


def _no_entry() -> Exception:
    hint = "define transform(input), or end the script with a return"
    return errors.refusal(Exception, "syntax", "The script has no entry point", hint)


async def _awaiting(value: Awaitable[Any]) -> Any:
    return await value


class Runner:
    """Is made once, in the server, and runs the one call of each child."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._has_packages = any(settings["modules"].values())
        self._builtins = dict(vars(builtins))
        self._imports = Imports(settings, self._builtins)
        self._builtins.update({name: _blocked(name) for name in ("eval", "exec", "compile")})
        self._builtins.update(__import__=self._imports, open=files.open, fetch=fetch, exit=sys.exit, quit=sys.exit)
        self._builtins["id"] = usage.id
        self._builtins.update({program.IMPORT_ALL: self._imports.import_all, program.NO_RETURN: _NO_RETURN})
        if hasattr(_signal, "setitimer"):
            _signal.signal(_signal.SIGALRM, self._time_out)

    def serve(self) -> None:
        head, seed, source, encoded, *texts = channel.receive()[1]
        call = decode(head.decode())
        self._name = call["script"].get("name") or "<lambda>"
        try:
            self._start(call, seed)
            self._program = program.Program(self._name, source.decode(errors="replace"))
            prints = call["script"].get("printIsOutput", False)
            output = b""
            if call.get("check"):
                if not (prints or self._program.may_have_result()):
                    raise _no_entry()
            else:
                given = read_input(encoded, texts, self._has_packages)
                del texts
                note_bypass(self._program.source)
                scope = self._new_scope(call, given)
                output = utf8(self._run(scope, given, prints))
                usage.note_addresses(output)
                if files.any_open():
                    scope.clear()  # as at the end of a program, so that a GzipFile writes its end
                files.flush()
        except BaseException as error:
            self._fail(errors.describe(error, self._name))
        else:
            self._finish({}, output)

    def _start(self, call: dict[str, Any], seed: bytes) -> None:
        Stream.room = call["maxLogs"]
        files.limit = call["limits"]["openFiles"]
        Decompressor.limit = call["limits"]["decompressed"]
        compiler.memory_limit = call["limits"]["memory"]
        system.dir = call["dir"]
        self._imports.local.dir = os.path.join(call["dir"], call["script"].get("dir", ""))
        sys.argv = [self._name]
        clock.start(call.get("clock", []), call.get("zone", ""))
        entropy.start(seed)
        if call["timeout"] > 0 and hasattr(_signal, "setitimer"):
            _signal.setitimer(_signal.ITIMER_REAL, call["timeout"] / 1e9)
        usage.in_call = True

    def _new_scope(self, call: dict[str, Any], given: Any) -> dict[str, Any]:
        # A script with an entry point is imported, and so skips its `if __name__ == "__main__"`.
        module = ModuleType("__lambda__" if self._program.names_entry() else "__main__")
        sys.modules[module.__name__] = module
        scope = vars(module)
        scope.update(__builtins__=self._builtins, input=given, tasks=given["tasks"], meta=given["meta"])
        scope["__file__"] = os.path.join(self._imports.local.dir, os.path.basename(self._name))
        if call.get("funcs"):
            self._builtins["host"] = Host(call["funcs"])
        after_import("linecache", self._lend_source)
        return scope

    def _run(self, scope: dict[str, Any], given: Any, prints: bool) -> str:
        stdout.is_output = prints and not (self._program.returns or self._program.names_entry())
        try:
            self._settle(eval(self._program.code, scope))
        except SystemExit as leaving:
            if leaving.code or not stdout.is_output:
                raise
        if self._program.returns:
            result = self._settle(scope.pop(program.BODY)())
            if result is not _NO_RETURN:
                return to_output(result)
        if callable(entry := scope.get(program.ENTRY)):
            return to_output(self._settle(entry(given)))
        if stdout.is_output:
            return stdout.take().rstrip("\r\n")
        if not self._program.returns:
            raise _no_entry()
        return ""

    def _settle(self, value: Any) -> Any:
        while value is not None and type(value) is not str and isinstance(value, Awaitable):
            if "asyncio" in sys.modules or self._program.may_need_event_loop():
                # Not asyncio.run, which would wait for the tasks that are left.
                value = import_library("asyncio").new_event_loop().run_until_complete(_awaiting(value))
                continue
            # Importing asyncio costs many times the rest of a call, and without it nothing suspends.
            try:
                _awaiting(value).send(None)
            except StopIteration as stop:
                value = stop.value
            else:
                raise RuntimeError("the lambda awaits something that can never finish")
        return value

    def _lend_source(self, linecache: Any) -> None:
        """Lets tracebacks and warnings quote the script, which may be in no file."""
        lines = [line + "\n" for line in errors.split_lines(self._program.source)]
        linecache.cache[self._name] = (len(self._program.source), None, lines, self._name)

    def _time_out(self, _: int, frame: FrameType | None) -> None:
        """Tells the host where the script was. If it cannot, the host kills this process anyway."""
        if channel.sending.locked():
            return
        while frame and frame.f_code.co_filename != self._name:
            frame = frame.f_back
        where = errors.place(frame.f_code, frame.f_lasti, frame.f_lineno) if frame else {}
        self._finish({"error": {"kind": "timeout", "message": "Lambda execution timed out", **where}}, b"")

    def _fail(self, error: dict[str, Any]) -> None:
        try:
            files.flush()
        finally:  # the first failure is the one to report
            self._finish({"error": error}, b"")

    def _finish(self, head: dict[str, Any], output: bytes) -> None:
        stdout.finish()
        stderr.finish()
        entropy.settle()
        channel.send_head(DONE, {**head, "used": usage.used, "clock": clock.readings}, output)
        # The host measures this process once more, and then kills it.
        try:
            while True:
                channel.receive()
        finally:
            os._exit(0)
