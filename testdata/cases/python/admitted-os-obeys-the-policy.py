# flags: --allow-module os --allow-write out
# oracle: none
import os

os.makedirs("out/a/b", exist_ok=True)
os.makedirs("out/a/b", exist_ok=True)
seen = [os.environ["TZ"], os.getenv("CASE_SECRET"), "TZ" in dict(os.environ), os.getcwd() == "@DIR@"]
return str([*seen, [name for name, _, _ in os.walk("out")], ".env" in os.listdir()])
