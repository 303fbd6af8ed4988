const os = require('os');

return [os.EOL, os.devNull, os.endianness(), os.constants.signals.SIGTERM, os.constants.errno.ENOENT, require('tty').isatty(1)];
