import json

count: int = 0
try:
    return json.loads("[1, 2]")
except BaseException:
    return "the return was taken for an exception"
