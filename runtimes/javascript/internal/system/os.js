const isWindows = process.platform === 'win32';

module.exports = {
  EOL: isWindows ? '\r\n' : '\n',
  devNull: isWindows ? '\\\\.\\nul' : '/dev/null',
  // These two say no more than process and a typed array do.
  platform: () => process.platform,
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 'LE' : 'BE'),
  get constants() {
    return require('internal/os/constants');
  },
};

for (const name of [
  'arch', 'availableParallelism', 'cpus', 'freemem', 'getPriority', 'homedir', 'hostname', 'loadavg', 'machine',
  'networkInterfaces', 'release', 'setPriority', 'tmpdir', 'totalmem', 'type', 'uptime', 'userInfo', 'version',
]) {
  module.exports[name] = () => {
    const instead = name === 'homedir' ? '; read process.env.HOME' : '';
    throw require('internal/errors').unsupported(`os.${name}(): a lambda has only the constants of os${instead}`);
  };
}
