# flags: --allow-write out
import gzip
import tarfile
import zipfile

with gzip.open("out/a.gz", "wt", encoding="utf-8") as packed:
    packed.write("één\n" * 3)
with zipfile.ZipFile("out/a.zip", "w") as archive:
    archive.write("data/cities.csv")
with tarfile.open("out/a.tar", "w") as tape:
    tape.add("data")
return [
    gzip.open("out/a.gz", "rt", encoding="utf-8").read(),
    zipfile.ZipFile("out/a.zip").read("data/cities.csv").decode(),
    tarfile.open("out/a.tar").getnames(),
]
