# flags: --policy strict
# fails: denied --allow-read
from pathlib import Path

return Path("notes.txt").read_text()
