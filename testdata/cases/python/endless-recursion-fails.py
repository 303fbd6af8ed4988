# fails: exception RecursionError
# line: 4
def transform(input):
    return transform(input)
