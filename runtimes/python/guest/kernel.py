"""Puts the kernel's refusals into words, since "Operation not permitted" names no cause and no cure."""

from __future__ import annotations

import errno
import os

from .hooks import after_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

EXPLANATION = (
    "the sandbox refused a system call: a lambda starts no process, opens no socket, "
    "and reaches files through open() or pathlib, and the network through fetch()"
)

confined = False


def refused(error: BaseException | None) -> bool:
    """Looks down the chain, since libraries wrap what the kernel said."""
    for _ in range(20):
        if error is None or not confined or "_sluice" in vars(error):
            break
        if isinstance(error, OSError) and (
            error.errno in (errno.EPERM, errno.EACCES) or type(error).__name__ == "gaierror"
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def _explain(owner: Any, *names: str) -> None:
    """Adds the explanation where the error begins, for the scripts and packages that catch it."""

    def explaining(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **options: Any) -> Any:
            try:
                return function(*args, **options)
            except OSError as error:
                if refused(error) and EXPLANATION not in str(error):
                    error.strerror = f"{error.strerror} ({EXPLANATION})"
                raise

        # Like the built-in that it replaces, __call__ does not bind when pathlib keeps it in a class.
        return call if isinstance(owner, type) else call.__call__  # type: ignore[operator]

    for name in names:
        setattr(owner, name, explaining(getattr(owner, name)))


def _adjust_socket(module: Any) -> None:
    _explain(module, "getaddrinfo", "gethostbyname")
    _explain(module.socket, "__init__")


def _system(command: object) -> int:
    """Stands for os.system, which would pass the refusal off as the command's exit status."""
    raise PermissionError(errno.EPERM, f"{os.strerror(errno.EPERM)} ({EXPLANATION})")


def install() -> None:
    global confined
    confined = True
    _explain(os, "fork", "execv", "execve", "kill", "open", "chmod", "chown", "utime", "link", "symlink")
    vars(os)["system"] = _system
    after_import("socket", _adjust_socket)
    after_import("subprocess", lambda module: _explain(module.Popen, "__init__"))
