# oracle: none
import asyncio


async def main():
    return await asyncio.wait_for(asyncio.to_thread(sum, [1, 2, 3]), 5)


return asyncio.run(main())
