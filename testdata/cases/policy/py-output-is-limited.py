# flags: --max-output 1KiB
# fails: limit
return "x" * 2048
