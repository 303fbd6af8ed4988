const VERSION = '20.20.0';

function nextTick(callback, ...args) {
  if (typeof callback !== 'function') throw require('internal/errors').invalidArgType('callback', 'function', callback);
  native.nextTick(args.length === 0 ? callback : () => callback(...args));
}

function hrtime([seconds, nanoseconds] = [0, 0]) {
  const elapsed = native.elapsed() * 1e3 - seconds * 1e9 - nanoseconds;
  const whole = Math.floor(elapsed / 1e9);
  return [whole, elapsed - whole * 1e9];
}
hrtime.bigint = () => BigInt(native.elapsed()) * 1000n;

// A lambda has no signals and no exit to hear of, so listeners are accepted and never called.
function chain() {
  return this;
}
const deaf = {
  on: chain,
  once: chain,
  off: chain,
  addListener: chain,
  prependListener: chain,
  removeListener: chain,
  removeAllListeners: chain,
  setMaxListeners: chain,
  emit: () => false,
  listeners: () => [],
  listenerCount: () => 0,
};

const logStream = (fd, level) => ({
  __proto__: deaf,
  fd,
  writable: true,
  write(chunk, encoding, callback = encoding) {
    native.log(level, typeof chunk === 'string' ? chunk : require('buffer').Buffer.from(chunk).toString());
    if (typeof callback === 'function') nextTick(callback);
    return true;
  },
  end(chunk) {
    if (chunk != null && typeof chunk !== 'function') this.write(chunk);
    return this;
  },
});

module.exports = {
  __proto__: deaf,
  title: 'sluice',
  version: `v${VERSION}`,
  versions: { node: VERSION },
  release: { name: 'node' },
  platform: native.platform,
  arch: native.arch,
  pid: 1,
  argv: ['sluice'],
  execArgv: [],
  env: native.env,
  stdout: logStream(1, 'log'),
  stderr: logStream(2, 'error'),
  cwd: () => native.dir,
  nextTick,
  hrtime,
  uptime: () => native.elapsed() / 1e6,
  emitWarning(warning, type) {
    const name = typeof type === 'string' ? type : (type?.type ?? 'Warning');
    native.log('warn', warning instanceof Error ? warning : `${name}: ${warning}`);
  },
  exit: () => native.refuse('exit', 'return a result, or throw an error'),
  abort: () => native.refuse('abort', 'throw an error'),
  kill: () => native.refuse('kill', 'a lambda cannot send signals'),
  chdir: () => native.refuse('chdir', 'build the paths with path.resolve'),
  binding: () => native.refuse('binding', 'require a built-in module'),
  dlopen: () => native.refuse('dlopen', 'a lambda cannot load native code'),
  memoryUsage: () => native.refuse('memoryUsage', 'set a limit with --memory'),
  cpuUsage: () => native.refuse('cpuUsage', 'measure time with performance.now'),
};
Object.defineProperty(module.exports, Symbol.toStringTag, { value: 'process' });
