# fails: denied Write operations blocked
from pathlib import Path

file = Path("out/a.txt")
file.write_text("written")
return file.read_text()
