# oracle: none
from pathlib import Path

return Path("notes.txt").read_text()
