# fails: denied --allow-read
# line: 8
import asyncio
import sys


async def load():
    open(".env").close()


if sys.version_info < (3, 11):
    await load()
async with asyncio.TaskGroup() as group:
    group.create_task(load())
return "read"
