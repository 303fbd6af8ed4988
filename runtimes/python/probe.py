"""Prints the facts of this interpreter, and where the modules named as arguments are installed.

It runs before any wall stands, so it finds modules and imports none of them.
Each line is a key and a value, since json takes longer to import than all this takes to run.
It must parse on old versions too, to tell their number.
"""

import sys

if sys.path[0] == "":
    del sys.path[0]

import os


def say(key: str, *values: object) -> None:
    for value in values:
        sys.stdout.buffer.write(os.fsencode("\n" + key + "\t" + str(value) + "\n"))


def import_names(name: str) -> "list[str]":
    """Takes the name of a module (yaml), or that of its distribution (PyYAML)."""
    from importlib.util import find_spec

    root = name.partition(".")[0]
    if root.isidentifier() and find_spec(root):
        return [root]
    from importlib import metadata

    try:
        distribution = metadata.distribution(name)
    except (metadata.PackageNotFoundError, ValueError):
        return []
    listed = (distribution.read_text("top_level.txt") or "").split()
    roots = listed or [file.parts[0].removesuffix(".py") for file in distribution.files or []]
    return sorted({root for root in roots if root.isidentifier() and root[0] != "_" and find_spec(root)})


def say_modules(names: "list[str]", library: "list[str]") -> None:
    import site
    from importlib.util import find_spec

    sites = [*site.getsitepackages(), site.getusersitepackages()]
    say("site", *[folder for folder in sys.path if folder in sites])
    for name in names:
        roots = import_names(name)
        if not roots:
            say("missing", name)
        for root in roots:
            spec = find_spec(root)
            assert spec
            folders = list(spec.submodule_search_locations or [])
            places = folders or ([spec.origin] if spec.origin and spec.has_location else [])
            if not places or os.path.dirname(places[0]) in library:
                say("module", root + "\t")
            else:
                say("module", root + "\t" + (spec.origin or places[0]))
                say("package", *places)


def main() -> None:
    say("version", ".".join(map(str, sys.version_info[:3])))
    if sys.hexversion < 0x03090000:
        return
    library = [folder for folder in sys.path if os.path.isdir(folder)]
    say("name", sys.executable)
    say("executable", os.path.realpath(getattr(sys, "_base_executable", sys.executable)))
    say("library", *library)
    say("zones", os.path.join(sys.base_prefix, "share", "zoneinfo"))
    say("native", os.path.join(sys.base_prefix, "lib"))
    if sys.platform == "linux" and os.path.exists("/proc/self/maps"):
        with open("/proc/self/maps", errors="surrogateescape") as maps:
            say("native", *{os.path.dirname(line[line.index("/") :]) for line in maps if ".so" in line})
    if sys.argv[1:]:
        import site

        site.main()
        say_modules(sys.argv[1:], library)


main()
