# flags: --allow-write out
from pathlib import Path

folder = Path("out/reports/2024")
folder.mkdir(parents=True, exist_ok=True)
(folder / "a.txt").write_text("é\n", encoding="utf-8")
(folder / "b.bin").write_bytes(b"\0\1")
(folder / "b.bin").rename(folder / "c.bin")
found = sorted(str(path) for path in Path("out").rglob("*.*"))
(folder / "c.bin").unlink()
return [
    found,
    [path.name for path in folder.iterdir()],
    (folder / "a.txt").stat().st_size,
    [folder.is_dir(), folder.is_file(), (folder / "c.bin").exists()],
    Path("data/cities.csv").resolve().read_text().split()[1],
]
