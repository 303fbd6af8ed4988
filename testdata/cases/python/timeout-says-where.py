# flags: --timeout 300ms
# fails: timeout Lambda execution timed out
# line: 8
import time

while True:
    try:
        time.sleep(10)
    except BaseException:
        pass
return "unreached"
