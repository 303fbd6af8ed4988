import asyncio


async def late(word, seconds):
    await asyncio.sleep(seconds)
    return word


return await asyncio.gather(late("slow", 0.02), late("quick", 0))
