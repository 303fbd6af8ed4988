# flags: --allow-module os
# fails: denied starts no process
import os

return os.system("true")
