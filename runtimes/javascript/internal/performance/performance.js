const { checkInternal, dictionary, errors, expose, internal, isObject, missingArguments } = require('internal/webidl');

class PerformanceEntry {
  #fields;

  constructor(key, name, entryType, startTime, duration, detail) {
    checkInternal(key);
    this.#fields = { name, entryType, startTime, duration, detail: detail === undefined ? null : structuredClone(detail) };
  }

  get name() { return this.#fields.name; }
  get entryType() { return this.#fields.entryType; }
  get startTime() { return this.#fields.startTime; }
  get duration() { return this.#fields.duration; }
  get detail() { return this.#fields.detail; }

  toJSON() { return { ...this.#fields }; }
}
expose(PerformanceEntry, (entry) => entry.toJSON());

class PerformanceMark extends PerformanceEntry {
  constructor(name, options = undefined) {
    if (arguments.length === 0) throw missingArguments('name');
    const { startTime = native.now(), detail } = dictionary(options, 'options');
    if (typeof startTime !== 'number') throw errors().invalidArgType('startTime', 'number', startTime);
    super(internal, `${name}`, 'mark', startTime, 0, detail);
  }
}
expose(PerformanceMark);

class PerformanceMeasure extends PerformanceEntry {}
expose(PerformanceMeasure);

let entries = [];

function record(entry) {
  entries.push(entry);
  return entry;
}

const matches = (entry, name, type) => (name === undefined || entry.name === `${name}`) && (type === undefined || entry.entryType === `${type}`);
const find = (name, type) => entries.filter((entry) => matches(entry, name, type)).sort((a, b) => a.startTime - b.startTime);

function timeOf(mark) {
  if (mark === undefined || typeof mark === 'number') return mark;
  const entry = entries.findLast((candidate) => matches(candidate, mark, 'mark'));
  if (!entry) throw new DOMException(`The "${mark}" performance mark has not been set`, 'SyntaxError');
  return entry.startTime;
}

class Performance {
  constructor(key = undefined) { checkInternal(key); }

  get timeOrigin() { return native.origin(); }

  now() { return native.now(); }

  mark(...args) { return record(new PerformanceMark(...args)); }

  measure(name, startOrOptions = undefined, endMark = undefined) {
    if (typeof name !== 'string') throw errors().invalidArgType('name', 'string', name);
    const options = isObject(startOrOptions) ? startOrOptions : { start: startOrOptions };
    const { duration, detail } = options;
    let start = timeOf(options.start);
    let end = timeOf(endMark ?? options.end);
    end ??= start !== undefined && duration !== undefined ? start + duration : native.now();
    start ??= duration === undefined ? 0 : end - duration;
    return record(new PerformanceMeasure(internal, name, 'measure', start, end - start, detail));
  }

  getEntries() { return find(); }
  getEntriesByName(name, type = undefined) { return find(`${name}`, type); }
  getEntriesByType(type) { return find(undefined, `${type}`); }
  clearMarks(name = undefined) { entries = entries.filter((entry) => !matches(entry, name, 'mark')); }
  clearMeasures(name = undefined) { entries = entries.filter((entry) => !matches(entry, name, 'measure')); }

  timerify() { throw errors().unsupported('performance.timerify'); }
  eventLoopUtilization() { throw errors().unsupported('performance.eventLoopUtilization'); }

  toJSON() { return { timeOrigin: this.timeOrigin }; }
}
expose(Performance, ['timeOrigin']);

module.exports = { performance: new Performance(internal), Performance, PerformanceEntry, PerformanceMark, PerformanceMeasure };
for (const name of ['PerformanceObserver', 'monitorEventLoopDelay', 'createHistogram']) {
  module.exports[name] = function () { throw errors().unsupported(`perf_hooks.${name}`); };
}
