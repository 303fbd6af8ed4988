# fails: exception SystemExit: 3
# line: 5
import sys

sys.exit(3)
return "unreached"
