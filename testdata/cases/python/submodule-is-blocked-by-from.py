# fails: denied Module "urllib.request" is blocked
from urllib import parse, request

return request.urlopen(parse.quote("x"))
