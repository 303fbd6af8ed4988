# flags: --policy strict --allow-write out
# oracle: none
from pathlib import Path

file = Path("out/a.txt")
file.write_text("written")
return file.read_text()
