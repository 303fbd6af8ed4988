import pprint

task = tasks[0]
return pprint.pformat(task, width=30) == pprint.pformat(dict(task), width=30)
