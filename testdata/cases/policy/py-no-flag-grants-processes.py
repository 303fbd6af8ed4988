# flags: --allow-shell --allow-module subprocess
# fails: denied Module "subprocess" is blocked
import subprocess

return subprocess.PIPE
