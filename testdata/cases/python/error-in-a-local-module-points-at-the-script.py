# fails: exception ZeroDivisionError
# line: 5
from arithmetic import halve

return halve(1, by=0)
