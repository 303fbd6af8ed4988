# flags: --allow-module mmap --memory 32MiB
# fails: denied
import mmap

block = mmap.mmap(-1, 200 << 20)
return len(block)
