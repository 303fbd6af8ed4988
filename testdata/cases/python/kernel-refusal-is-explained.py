# flags: --allow-module os
# fails: denied the sandbox refused a system call
# line: 6
import os

return os.fork()
