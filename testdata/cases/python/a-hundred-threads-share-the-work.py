# flags: --memory 64MiB
import threading
from concurrent.futures import ThreadPoolExecutor

together = threading.Barrier(100)


def square(n):
    together.wait()
    return n * n


with ThreadPoolExecutor(max_workers=100) as pool:
    return sum(pool.map(square, range(100)))
