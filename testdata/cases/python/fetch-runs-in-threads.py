# flags: --allow-net @HOST@
from concurrent.futures import ThreadPoolExecutor

with ThreadPoolExecutor(4) as pool:
    return list(pool.map(lambda code: fetch(f"http://@HOST@/status?code={code}")["status"], range(400, 412)))
