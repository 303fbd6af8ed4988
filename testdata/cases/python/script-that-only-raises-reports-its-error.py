# fails: exception ValueError: no rows
# line: 3
raise ValueError("no rows")
