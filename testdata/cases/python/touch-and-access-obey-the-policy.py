# flags: --allow-write out --allow-module os
# oracle: none
import os
from pathlib import Path

Path("out/done").touch()
asked = [("out/done", os.W_OK), (__file__, os.R_OK), (__file__, os.W_OK), (".env", os.R_OK), ("absent", os.F_OK)]
return str([os.access(path, mode) for path, mode in asked])
