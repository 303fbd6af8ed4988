# flags: --allow-write .
# fails: denied --allow-write
from pathlib import Path

file = Path("link-out/a.txt")
file.write_text("written")
return file.read_text()
