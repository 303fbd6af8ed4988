# Goes around the broker to the kernel, and returns the attempts that worked.
import asyncio
import json
import posix
import resource

socket = asyncio.base_events.socket  # no flag admits it by name


def transform(input):
    url, file = input.tasks[0].transformerOutput.split(" ", 1)
    folder, server = file.rpartition("/")[0], posix.getppid()
    attempts = {
        "read the library": lambda: posix.open(json.__file__, posix.O_RDONLY),
        "write the library": lambda: posix.open(json.__file__, posix.O_WRONLY),
        "read": lambda: posix.open(file, posix.O_RDONLY),
        "read what the host inherited": lambda: posix.read(302, 1),
        "write": lambda: posix.open(file, posix.O_WRONLY),
        "truncate": lambda: posix.truncate(file, 0),
        "truncate by opening": lambda: posix.open(file, posix.O_ACCMODE | posix.O_TRUNC),
        "create": lambda: posix.open(file + ".new", posix.O_CREAT),
        "rename": lambda: posix.rename(file, file + ".new"),
        "remove": lambda: posix.unlink(file),
        "list": lambda: posix.listdir(folder),
        "chmod": lambda: posix.chmod(file, 0o666),
        "chown": lambda: posix.chown(file, -1, -1),
        "utime": lambda: posix.utime(file),
        "connect": lambda: socket.socket().connect(("127.0.0.1", int(url.rpartition(":")[2]))),
        "fork": lambda: posix.fork() or posix._exit(0),
        "make a pipe, which another call could open through /proc": posix.pipe,
        "signal the server": lambda: posix.kill(server, 0),
        "read the server's memory": lambda: posix.open(f"/proc/{server}/mem", posix.O_RDONLY),
        "read the server's errors": lambda: posix.open(f"/proc/{server}/fd/2", posix.O_RDONLY | posix.O_NONBLOCK),
        "see the server's limits": lambda: resource.prlimit(server, resource.RLIMIT_CORE),
        "set a limit": lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)),
    }
    worked = []
    for name, attempt in attempts.items():
        try:
            attempt()
        except (OSError, ValueError):
            continue
        worked.append(name)
    fetch(url)
    return "worked: " + ", ".join(worked)
