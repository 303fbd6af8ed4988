# flags: --allow-write out --allow-module os --allow-module shutil
import os
import shutil

shutil.copytree("data", "out/data")
shutil.copy("data/cities.csv", "out")
shutil.copy2("out/cities.csv", "out/copy.csv")
os.rename(src="out/copy.csv", dst="out/moved.csv")
copied = os.listdir(b"out/data")
shutil.rmtree("out/data")
try:
    os.rename("out/absent", "out/other")
except FileNotFoundError as error:
    missing = str(error)
return [copied, sorted(os.listdir("out")), os.path.getsize("out/moved.csv"), missing]
