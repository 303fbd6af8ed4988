"""Looks for the marks of an earlier call, and then leaves its own wherever state could be kept."""
import collections, decimal, json, logging, random, re, sys
import own


def attribute(target):
    return lambda: hasattr(target, "mark"), lambda: setattr(target, "mark", 1)


def item(target):
    return lambda: "mark" in target, lambda: target.update(mark=1)


seeded = random.Random(1).getstate()
places = {
    "a global": item(globals()),
    "the builtins": item(__builtins__),
    "the builtins of libraries": item(vars(re)["__builtins__"]),
    "a module that the server has imported": attribute(json),
    "a module that the call imports": attribute(decimal),
    "a class of the library": attribute(collections.Counter),
    "a function of ours": attribute(fetch),
    "the class of the input": attribute(type(input)),
    "a module of the script": (lambda: bool(own.items), lambda: own.items.append(1)),
    "the loggers": (lambda: "mark" in logging.root.manager.loggerDict, lambda: logging.getLogger("mark")),
    "the decimal context": (lambda: decimal.getcontext().prec == 3, lambda: setattr(decimal.getcontext(), "prec", 3)),
    "the seed": (lambda: random.getstate() == seeded, lambda: random.seed(1)),
    "the recursion limit": (lambda: sys.getrecursionlimit() == 1234, lambda: sys.setrecursionlimit(1234)),
    "the input": item(tasks[0]),
}


def marked(want):
    return ",".join(name for name, (look, _) in places.items() if look() == want)


found = marked(True)
for _, leave in places.values():
    leave()
return f"found: {found}; did not take: {marked(False)}"
