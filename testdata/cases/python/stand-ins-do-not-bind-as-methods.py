import time


class Tools:
    clock = time.monotonic
    key = id
    opener = open


tools = Tools()
return [type(tools.clock()).__name__, type(tools.key(tools)).__name__, tools.opener("data/cities.csv").readline()]
