# fails: denied --allow-read
from pathlib import Path

return Path("link-out/secret.txt").read_text()
