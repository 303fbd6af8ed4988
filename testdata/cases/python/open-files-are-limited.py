# flags: --max-open-files 4
# fails: limit --max-open-files
# line: 6
for _ in range(10):
    open("data/cities.csv").read()
return [open("data/cities.csv") for _ in range(5)]
