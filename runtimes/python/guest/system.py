"""Sends what libraries ask of the system through the broker: open, os's paths, and the environment.

This is how gzip, pathlib and pandas come to obey the policy. What a library
reads of its own installation (zone data, say) goes straight to the kernel.
"""

from __future__ import annotations

import builtins
import io
import os
import stat

from .channel import channel
from .files import files
from .hooks import after_import
from .scratch import ask
from .usage import usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_TYPES = {"file": stat.S_IFREG, "dir": stat.S_IFDIR, "link": stat.S_IFLNK}


def _ask(op: str, path: Any, **request: Any) -> dict[str, Any]:
    return ask(op, os.fsdecode(path), **request)[0]


def _stat(path: Any, *, follow_symlinks: bool = True, dir_fd: None = None) -> os.stat_result:
    info = _ask("stat", path, noFollow=not follow_symlinks)["info"]
    mode, modified = _TYPES.get(info["type"], 0) | info["mode"], info["modified"]
    times = {f"st_{which}time": modified / 1e6 for which in "amc"}
    times.update({f"st_{which}time_ns": modified * 1000 for which in "amc"})
    # Libraries tell two files apart by their inodes, which the broker keeps to itself.
    inode = abs(hash(os.path.abspath(path)))
    return os.stat_result((mode, inode, 0, 1, 0, 0, info["size"], *[modified // 10**6] * 3), times)


def _realpath(path: Any, *, strict: object = False) -> Any:
    try:
        return _ask("realpath", path)["name"]
    except FileNotFoundError:
        # tarfile passes ALLOW_MISSING, which is true, where Python has it.
        if strict and strict is not getattr(os.path, "ALLOW_MISSING", None):
            raise
        folder, name = os.path.split(os.path.abspath(os.fsdecode(path)))
        return os.path.join(_realpath(folder), name) if name else folder
    except OSError:
        if strict:
            raise
        return os.path.abspath(path)


class _Entry:
    """An os.DirEntry."""

    def __init__(self, folder: Any, entry: dict[str, str]) -> None:
        self.name = os.fsencode(entry["name"]) if isinstance(folder, bytes) else entry["name"]
        self.path = os.path.join(folder, self.name)
        self._type = entry["type"]

    def __fspath__(self) -> Any:
        return self.path

    def is_symlink(self) -> bool:
        return self._type == "link"

    def is_junction(self) -> bool:
        return False

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self) if follow_symlinks and self.is_symlink() else self._type == "dir"

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self) if follow_symlinks and self.is_symlink() else self._type == "file"

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return _stat(self.path, follow_symlinks=follow_symlinks)


class _Scan:
    """What os.scandir returns."""

    def __init__(self, path: Any = ".") -> None:
        entries = _ask("readdir", path).get("entries", [])
        self._entries = iter([_Entry(os.fspath(path), entry) for entry in entries])

    def __iter__(self) -> _Scan:
        return self

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> _Scan:
        return self

    def close(self, *_: object) -> None:
        self._entries = iter(())

    __exit__ = close


def _change(op: str) -> Callable[..., None]:
    def change(path: Any, *, dir_fd: None = None) -> None:
        _ask(op, path)

    return change


def _mkdir(path: Any, mode: int = 0o777) -> None:
    _ask("mkdir", path, mode=mode)


def _rename(src: Any, dst: Any) -> None:
    _ask("rename", src, to=os.fsdecode(dst))


def _access(path: Any, mode: int, **_: object) -> bool:
    try:
        found = _stat(path)
        if mode & os.W_OK:
            _ask("writable", path)
    except OSError:
        return False
    return not mode & os.X_OK or bool(found.st_mode & stat.S_IXUSR)


def _touch(path: Any, mode: int = 0o666, exist_ok: bool = True) -> None:
    """Stands for Path.touch, which would ask the kernel for a descriptor."""
    files.open(path, "ab" if exist_ok else "xb").close()


def _adjust_shutil(module: Any) -> None:
    """Has copy, copy2 and copytree copy contents alone: no policy lets a lambda set modes or times."""
    module.copymode = module.copystat = lambda *_, **__: None


class _Routed:
    """A function whose first argument is a path. Like a built-in, it does not bind as a method."""

    def __init__(self, direct: Callable[..., Any], brokered: Callable[..., Any]) -> None:
        self.__name__ = direct.__name__
        self._direct, self._brokered = direct, brokered

    def __call__(self, *args: Any, **options: Any) -> Any:
        direct = not usage.live or (args and system.is_own(args[0]))
        return (self._direct if direct else self._brokered)(*args, **options)


class _Variables(dict):  # type: ignore[type-arg]
    """The store behind os.environ, which asks the host for what it lacks."""

    def __init__(self, own: dict[Any, Any]) -> None:
        # The interpreter's own variables are settings for libraries, and stay out of listings.
        # Its TZ sets local time under any policy, but only the host may show it.
        super().__init__({key: value for key, value in own.items() if os.fsdecode(key) != "TZ"})
        self._unlisted = set(self.keys())

    def __missing__(self, key: Any) -> Any:
        name = os.fsdecode(key)
        # Libraries probe many variables, and each would earn the user a warning.
        if usage.live and (system.imported_os or name in ("HOME", "TZ")):
            reply, value = channel.ask("env", name=name)
            if reply.get("found"):
                return self.setdefault(key, os.environ.encodevalue(os.fsdecode(value)))
        raise KeyError(key)

    def __iter__(self) -> Iterator[Any]:
        keys = dict.fromkeys(key for key in super().__iter__() if key not in self._unlisted)
        if usage.live and system.imported_os:
            keys.update(dict.fromkeys(map(os.environ.encodekey, channel.ask("envnames")[0].get("names", []))))
        return iter(keys)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class System:
    def __init__(self) -> None:
        self.dir = os.sep
        self.imported_os = False
        self._own: tuple[str, ...] = ()

    def is_own(self, path: Any) -> bool:
        """Reports whether path is a descriptor, or a part of Python's installation."""
        return isinstance(path, int) or (os.path.normpath(os.fsdecode(path)) + os.sep).startswith(self._own)

    def getcwd(self) -> str:
        return self.dir

    def install(self, own: list[str]) -> None:
        self._own = tuple(folder + os.sep for folder in own)
        brokered: dict[str, Callable[..., Any]] = {
            "access": _access,
            "stat": _stat,
            "lstat": lambda path, dir_fd=None: _stat(path, follow_symlinks=False),
            "readlink": lambda path: _ask("readlink", path)["name"],
            "listdir": lambda path=".": [entry.name for entry in _Scan(path)],
            "scandir": _Scan,
            "mkdir": _mkdir,
            "rmdir": _change("rmdir"),
            "unlink": _change("unlink"),
            "remove": _change("unlink"),
            "rename": _rename,
            "replace": _rename,
        }
        vars(os).update({name: _Routed(getattr(os, name), function) for name, function in brokered.items()})
        vars(os)["getcwd"] = self.getcwd
        vars(os.path).update(
            exists=_Routed(os.path.exists, lambda path: bool(_ask("exists", path).get("found"))),
            realpath=_Routed(os.path.realpath, _realpath),
        )
        vars(io)["open"] = vars(builtins)["open"] = _Routed(open, files.open)
        vars(os.environ)["_data"] = _Variables(vars(os.environ)["_data"])
        after_import("pathlib", lambda module: setattr(module.Path, "touch", _touch))
        after_import("shutil", _adjust_shutil)
        # Before 1.25, numpy takes any buffered file to have a descriptor.
        after_import("numpy.lib.format", lambda module: setattr(module, "isfileobj", lambda _: False))


system = System()
