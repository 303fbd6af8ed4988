# flags: --allow-read @OUTSIDE@
# oracle: none
from pathlib import Path

return Path("link-out/secret.txt").read_text()
