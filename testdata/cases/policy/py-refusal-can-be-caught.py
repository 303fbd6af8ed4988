# oracle: none
from pathlib import Path

try:
    return Path(".env").read_text()
except PermissionError:
    return "caught"
