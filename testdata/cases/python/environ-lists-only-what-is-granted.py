# flags: --policy strict --allow-env CASE_SECRET --allow-module os
# oracle: none
import os

return " ".join(os.environ)
