import getopt
import gettext
import locale
import ntpath
import sys

return [
    getopt.getopt(["-n", "3"], "n:"),
    gettext.ngettext("row", "rows", 2),
    locale.atof("1.5"),
    ntpath.basename("C:\\in\\a.csv"),
    sys.stdin.buffer.read(),
    "version" in dir(sys),
]
