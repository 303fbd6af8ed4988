"""The import statement of the script's own code. Libraries keep the ordinary one."""

from __future__ import annotations

import os
import sys
from _thread import get_ident
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from . import errors
from .allowed import NEVER, PURE
from .channel import channel
from .compiler import compile_source
from .errors import refusal
from .records import note_bypass
from .system import system
from .usage import UNRECORDED, usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SYS = frozenset(
    """
    __stderr__ __stdout__ argv builtin_module_names byteorder exc_info exception exit flags float_info
    float_repr_style get_int_max_str_digits getdefaultencoding getfilesystemencoding getrecursionlimit getsizeof
    hash_info hexversion implementation int_info intern maxsize maxunicode platform set_int_max_str_digits
    setrecursionlimit stderr stdin stdlib_module_names stdout version version_info
    """.split()
)


class _Sys(ModuleType):
    """The harmless part of sys."""

    # Scripts add their own folder to it by habit. That folder is searched anyway.
    path: list[str] = []  # noqa: RUF012

    def __getattr__(self, name: str) -> Any:
        if name not in _SYS:
            raise AttributeError(f"sys.{name} is not available to a lambda")
        return getattr(sys, name)

    def __dir__(self) -> list[str]:
        return [name for name in _SYS if hasattr(sys, name)]

    def __setattr__(self, name: str, value: Any) -> None:
        vars(sys if name in _SYS else self)[name] = value


def import_library(name: str, fromlist: Any = ()) -> Any:
    usage.importing.append(get_ident())
    try:
        return __import__(name, fromlist=fromlist)
    finally:
        usage.importing.remove(get_ident())


class LocalModules:
    """Finds and loads the .py files beside the script, through the broker."""

    def __init__(self, script_builtins: dict[str, Any]) -> None:
        self.dir = ""
        self.roots: dict[str, ModuleSpec] = {}
        self._builtins = script_builtins

    def search(self, name: str, folder: str, bare_folders: bool = True) -> ModuleSpec | None:
        base = os.path.join(folder, name.rpartition(".")[2])
        spec = ModuleSpec(name, self)  # type: ignore[arg-type]
        for path, inside in ((os.path.join(base, "__init__.py"), [base]), (base + ".py", None)):
            try:
                spec.loader_state = channel.ask("module", name=path)[1]
            except OSError as error:
                if vars(error).get("_sluice", {}).get("kind") == "limit":
                    raise
                continue
            spec.origin, spec.has_location, spec.submodule_search_locations = path, True, inside
            return spec
        if bare_folders and os.path.isdir(base):
            spec.submodule_search_locations = [base]
            return spec
        return None

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if path and name.partition(".")[0] in self.roots:
            return self.search(name, path[0])
        return self.roots.get(name)

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        spec, module.__builtins__ = module.__spec__, self._builtins
        if spec.origin:
            errors.sources[spec.origin] = spec.loader_state.decode("utf-8-sig", "replace")
            note_bypass(errors.sources[spec.origin])
            exec(compile_source(spec.loader_state, spec.origin), vars(module))


class Imports:
    def __init__(self, settings: dict[str, Any], script_builtins: dict[str, Any]) -> None:
        self.local = LocalModules(script_builtins)
        self._sys = _Sys("sys")
        self._open: bool = settings["openImports"]
        self._python: str = settings["python"]
        self._missing: list[str] = settings["missing"]
        self._admitted: dict[str, str] = settings["modules"]
        sys.meta_path.insert(0, self.local)
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """Finds an admitted package that lies outside sys.path, as an editable install does."""
        if not self._admitted.get(name):
            return None
        from importlib.util import spec_from_file_location

        return spec_from_file_location(name, self._admitted[name])

    def __call__(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = None, level: int = 0) -> Any:
        # C code imports by way of its caller's __import__ (strptime does), and
        # alone passes an empty fromlist together with globals.
        if globals is not None and fromlist is not None and not fromlist:
            return import_library(name)
        root = name.partition(".")[0]
        if level or root in self.local.roots:
            return __import__(name, globals, locals, fromlist, level)
        if not self._open:
            for full in (root, name, *[f"{name}.{item}" for item in fromlist or ()]):
                if full in NEVER:
                    hint = "a lambda has no processes, signals, sockets or native calls, and fetch() does HTTP"
                    raise refusal(ImportError, "denied", f'Module "{full}" is blocked', hint)
            if name == "sys":
                return self._sys
        if root not in PURE:
            if root not in self._admitted and not self._open:
                self._find_local(root)
                return __import__(name, globals, locals, fromlist)
            usage.note(UNRECORDED)
            system.imported_os |= root == "os"
        return import_library(name, fromlist)

    def _find_local(self, name: str) -> None:
        is_library = name in sys.modules or name in sys.builtin_module_names or PathFinder.find_spec(name)
        spec = None if name in sys.modules else self.local.search(name, self.local.dir, not is_library)
        if spec is not None:
            self.local.roots[name] = spec
        elif name in self._missing:
            hint = f"install the package that has it, such as with {self._python} -m pip install {name}"
            message = f"No module named {name!r}; {hint}"
            error = ModuleNotFoundError(message, name=name)
            raise errors.tagged(error, "exception", f"ModuleNotFoundError: {message}", hint)
        else:
            base = ImportError if is_library else ModuleNotFoundError
            raise refusal(base, "denied", f'Module "{name}" is blocked', f"allow it with --allow-module {name}")

    def import_all(self, name: str, level: int) -> None:
        """Does "from name import *" for a plain body, which is a function to the compiler."""
        scope = sys._getframe(1).f_globals
        module = self(name, scope, None, ("*",), level)
        public = getattr(module, "__all__", None)
        if public is None:
            public = [key for key in vars(module) if not key.startswith("_")]
        scope.update({key: getattr(module, key) for key in public})
