"""Which parts of the standard library a script may import."""

from __future__ import annotations

# These compute, or reach the world only by ways that we route through the host.
PURE = frozenset(
    """
    __future__ abc argparse array ast asyncio base64 binascii bisect bz2 calendar cmath codecs collections
    colorsys concurrent configparser contextlib contextvars copy copyreg csv dataclasses datetime decimal
    difflib email encodings enum errno filecmp fileinput fnmatch fractions functools getopt gettext glob
    graphlib gzip hashlib heapq hmac html http inspect io ipaddress itertools json keyword locale logging lzma
    math mimetypes ntpath numbers operator optparse pathlib plistlib posixpath pprint queue quopri random re
    reprlib sched secrets shlex stat statistics string stringprep struct sys tarfile textwrap threading time
    token tokenize tomllib traceback types typing unicodedata urllib uuid warnings wave weakref xml zipfile zlib
    zoneinfo
    """.split()
)

# No flag admits these: all that they are for is refused by the kernel.
NEVER = frozenset(
    """
    _ctypes _posixsubprocess _signal _socket asyncio.subprocess concurrent.futures.process ctypes ftplib
    http.client http.server imaplib multiprocessing poplib pty signal smtplib socket socketserver ssl subprocess
    urllib.request urllib.robotparser webbrowser xmlrpc
    """.split()
)
