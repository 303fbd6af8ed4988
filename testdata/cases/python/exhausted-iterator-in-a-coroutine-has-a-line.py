# fails: exception StopIteration
# line: 4
async def transform(input):
    return next(task for task in input.tasks)
