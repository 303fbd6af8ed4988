# flags: --allow-write out
def attempt(action):
    try:
        return action()
    except (OSError, ValueError) as error:
        return f"{type(error).__name__}: {error}"


with open("out/a.txt", "w+", encoding="utf-16") as both:
    both.write("one\ntwo\n")
    both.seek(0)
    lines = both.readlines()
with open("out/b.bin", "xb", buffering=0) as raw:
    raw.write(b"0123456789")
with open("out/b.bin", "r+b") as update:
    update.seek(2)
    update.write(b"ab")
    update.truncate(6)
with open("out/b.bin", "a+") as log:
    at = log.tell()
    log.write("!")
    log.seek(0)
    whole = log.read()
return [
    [lines, at, whole, log.name, log.mode, update.mode],
    attempt(lambda: open("out/b.bin", "x")),
    attempt(lambda: open("out")),
    attempt(lambda: open("out/none/a.txt", "w")),
    attempt(lambda: open("out/none.txt", "r+")),
    attempt(lambda: open("out/b.bin").write("x")),
    attempt(lambda: open("out/b.bin", "rw")),
    attempt(lambda: open("out/b.bin", "rb", encoding="utf-8")),
    attempt(log.read),
]
