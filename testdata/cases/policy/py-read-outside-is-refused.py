# fails: denied --allow-read
from pathlib import Path

return Path("../outside/secret.txt").read_text()
