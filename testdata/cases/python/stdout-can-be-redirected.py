import contextlib
import io
import sys

with contextlib.redirect_stdout(io.StringIO()) as caught:
    print("one")
    sys.stdout.write("two")
return caught.getvalue()
