# flags: --policy rights.yaml --allow-module os
# oracle: none
import os

return " ".join(name for name in ["HOME", "TZ", "LANG", "CASE_SECRET", "PATH"] if os.environ.get(name))
