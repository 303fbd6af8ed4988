# oracle: none
import arithmetic
import lib.words
from lib import NAME, shout

return [arithmetic.halve(5), shout(NAME), lib.words.shout is shout]
