# flags: --allow-read @OUTSIDE@
from pathlib import Path

return Path("link-out/new/report.md").resolve().relative_to(Path("link-out").resolve()).as_posix()
