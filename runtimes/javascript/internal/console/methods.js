// The methods of a console that are made from its log, warn and error, and the
// Console class for scripts that bring streams of their own.

const { formatList } = require('internal/format');

const ignore = () => {};

function duration(ms) {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60000) return `${(ms / 1000).toFixed(3)}s`;
  const clock = new Date(ms).toISOString().slice(14, 23);
  const hours = Math.floor(ms / 3600000);
  return hours > 0 ? `${hours}:${clock} (h:mm:ss.mmm)` : `${clock.replace(/^0/, '')} (m:ss.mmm)`;
}

function methodsFor(target, setIndent, step = 2) {
  const counts = new Map();
  const starts = new Map();
  let depth = 0;

  function nest(change) {
    depth = Math.max(0, depth + change);
    setIndent(' '.repeat(depth * step));
  }

  function group(...label) {
    if (label.length > 0) target.log(...label);
    nest(1);
  }

  function logElapsed(method, label, data) {
    if (starts.has(label)) target.log('%s: %s', label, duration(performance.now() - starts.get(label)), ...data);
    else process.emitWarning(`No such label '${label}' for console.${method}()`);
  }

  return {
    group,
    groupCollapsed: group,
    groupEnd: () => nest(-1),
    clear: ignore,
    profile: ignore,
    profileEnd: ignore,
    timeStamp: ignore,

    assert(condition, ...data) {
      if (!condition) target.warn(data.length > 0 ? `Assertion failed: ${data[0]}` : 'Assertion failed', ...data.slice(1));
    },

    count(label = 'default') {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      target.log(`${label}: ${count}`);
    },

    countReset(label = 'default') {
      if (!counts.delete(`${label}`)) process.emitWarning(`Count for '${label}' does not exist`);
    },

    dir(value, options) {
      target.log(require('internal/inspect').inspect(value, { customInspect: false, ...options }));
    },

    table(data, columns) {
      if (columns !== undefined && !Array.isArray(columns)) {
        throw require('internal/errors').invalidArgType('properties', 'Array', columns);
      }
      target.log(typeof data === 'object' && data !== null ? require('internal/console/table').draw(data, columns) : data);
    },

    time(label = 'default') {
      if (starts.has(`${label}`)) process.emitWarning(`Label '${label}' already exists for console.time()`);
      else starts.set(`${label}`, performance.now());
    },

    timeLog(label = 'default', ...data) {
      logElapsed('timeLog', `${label}`, data);
    },

    timeEnd(label = 'default') {
      logElapsed('timeEnd', `${label}`, []);
      starts.delete(`${label}`);
    },

    trace(...args) {
      const trace = { name: 'Trace', message: formatList(args) };
      Error.captureStackTrace(trace);
      target.error(trace.stack);
    },
  };
}

function Console(first, second) {
  if (!(this instanceof Console)) return new Console(first, second);
  const options = typeof first?.write === 'function' ? { stdout: first, stderr: second } : first ?? {};
  const { stdout, stderr = stdout, groupIndentation, colorMode } = options;
  for (const [name, stream] of [['stdout', stdout], ['stderr', stderr]]) {
    if (typeof stream?.write !== 'function') {
      throw require('internal/errors').coded(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', `Console expects a writable stream instance for ${name}`);
    }
  }
  const inspectOptions = colorMode === true ? { colors: true, ...options.inspectOptions } : options.inspectOptions;
  let indent = '';
  const writerTo = (stream) => (...args) => {
    stream.write(`${indent}${formatList(args, inspectOptions).replaceAll('\n', `\n${indent}`)}\n`);
  };
  for (const name of ['log', 'info', 'debug', 'dirxml']) this[name] = writerTo(stdout);
  for (const name of ['warn', 'error']) this[name] = writerTo(stderr);
  Object.assign(this, methodsFor(this, (text) => { indent = text; }, groupIndentation));
}

module.exports = { Console, methodsFor };
