"""The interpreter's -c program: loads the other modules from standard input, and serves.

The input is a size in ten digits, and then that many bytes: the settings, and
each module's name and source, all separated by NUL.
"""

import sys

if sys.path[0] == "":
    del sys.path[0]

import os
from importlib.machinery import ModuleSpec


def read(size: int) -> bytes:
    data = b""
    while len(data) < size:
        data += os.read(0, size - len(data)) or sys.exit("the host has gone")
    return data


class Importer:
    def __init__(self, sources: "dict[str, str]") -> None:
        self.sources = sources

    def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
        if name not in self.sources:
            return None
        return ModuleSpec(name, self, is_package="." not in name)  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: object) -> None:
        name = vars(module)["__name__"]
        exec(compile(self.sources.pop(name), f"<{name}>", "exec", optimize=2), vars(module))


def load() -> str:
    settings, *files = read(int(read(10))).decode().split("\0")
    importer = Importer(dict(zip(files[::2], files[1::2])))
    sys.meta_path.insert(0, importer)
    __import__("_sluice.server")
    del sys.meta_path[0]
    return settings


if __name__ == "__main__":
    settings = load()
    sys.modules["_sluice.server"].main(settings)
