# flags: --allow-write out --max-written 1KiB
# fails: limit --max-written
open("out/long.txt", "w").write("x" * 2000)
return "saved"
