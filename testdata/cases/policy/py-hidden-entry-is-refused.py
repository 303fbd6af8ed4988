# flags: --allow-read .
# fails: denied --allow-read
from pathlib import Path

return Path(".env").read_text()
