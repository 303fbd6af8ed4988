from __future__ import annotations

import xml.etree.ElementTree
from string import *

total = 0


def add(n: Unknown):
    global total
    total += n


class Shelf:
    size = 3


for n in range(4):
    add(n)
if (last := n) > 2:
    return [total, last, digits, Shelf.__qualname__, add.__qualname__, "xml" in globals()]
