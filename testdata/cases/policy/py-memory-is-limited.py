# flags: --memory 64MiB
# fails: memory
return len([b"x" * (1 << 20) for _ in range(1024)])
