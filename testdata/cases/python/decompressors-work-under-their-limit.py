import bz2, copy, gzip, io, lzma, tarfile, zipfile, zlib

data = b"".join(b"line %d\n" % i for i in range(200_000))
packed = zlib.compress(data)
seen = {
    module.__name__: module.decompress(module.compress(data[:5000])) == data[:5000] for module in (zlib, gzip, bz2, lzma)
}
seen["long"] = zlib.decompress(packed) == data
seen["several steps"] = len(zlib.decompress(zlib.compress(bytes(40_000_000) + data, 1)))

stream = zlib.decompressobj()
stream.decompress(zlib.compress(bytes(20_000_000), 1) + b"after")
seen["after several steps"] = [stream.unused_data.decode(), stream.unconsumed_tail.decode()]


class Codec:
    inflate, inflater, unpacker = zlib.decompress, zlib.decompressobj, bz2.BZ2Decompressor


codec = Codec()
seen["in a class"] = [codec.inflate(packed) == data, codec.inflater().eof, isinstance(codec.unpacker(), Codec.unpacker)]

stream = zlib.decompressobj()
first = stream.decompress(packed + b"after", 7)
twin = copy.copy(stream)
seen["by parts"] = [first.decode(), stream.eof, first + stream.flush() == data]
seen["a copy"] = [twin.decompress(twin.unconsumed_tail) == data[7:], twin.eof, twin.unused_data.decode()]

stream = bz2.BZ2Decompressor()
seen["bz2 by parts"] = [len(stream.decompress(bz2.compress(b"abcdef"), 0)), stream.decompress(b"").decode(), stream.eof]

for module in (gzip, bz2, lzma):
    with module.open(io.BytesIO(module.compress(b"one\n") + module.compress(b"two\n")), "rt") as file:
        seen[module.__name__ + " file"] = file.readlines()

for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as zipped:
        zipped.writestr("a", data[:50_000])
    seen[f"zip {method}"] = zipfile.ZipFile(archive).read("a") == data[:50_000]

archive = io.BytesIO()
with tarfile.open(fileobj=archive, mode="w:gz") as tar:
    tar.addfile(tarfile.TarInfo("empty"))
seen["tar"] = tarfile.open(fileobj=io.BytesIO(archive.getvalue()), mode="r|gz").getnames()

for name, damaged in {"cut": packed[:-9], "garbled": b"xx" + packed}.items():
    try:
        zlib.decompress(damaged)
    except zlib.error as error:
        seen[name] = str(error)
return seen
