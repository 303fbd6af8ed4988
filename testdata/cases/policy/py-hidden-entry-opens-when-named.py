# flags: --allow-read .config
# oracle: none
from pathlib import Path

return Path(".config/key.txt").read_text()
