# flags: --timeout 300ms
# fails: timeout Lambda execution timed out
def transform(input):
    while True:
        pass
