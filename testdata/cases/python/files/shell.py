import subprocess

run = subprocess.run
