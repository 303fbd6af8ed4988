// Looks for the marks of an earlier call, and then leaves its own wherever state could be kept.
const events = require('events');
const util = require('util');
const counter = require('counter');

const property = (object) => [() => Object.hasOwn(object, 'mark'), () => Object.defineProperty(object, 'mark', { value: 1 })];
const sticky = /a/g;

// A literal that goes straight into a search is made once a call, and this is the way to it.
function searched() {
  const { exec } = RegExp.prototype;
  RegExp.prototype.exec = function () {
    return this;
  };
  const literal = /kept/.exec('');
  RegExp.prototype.exec = exec;
  return literal;
}
const kept = searched();

const places = {
  'a global': property(globalThis),
  'a deleted global': [() => typeof atob === 'undefined', () => delete globalThis.atob],
  'the prototype of objects': property(Object.prototype),
  'the prototype of arrays': property(Array.prototype),
  'the prototype of async functions': property(Object.getPrototypeOf(async () => {})),
  'the prototype of iterators': property(Object.getPrototypeOf([].values())),
  'a replaced method': [() => ''.at() === 1, () => (String.prototype.at = () => 1)],
  'a frozen built-in': [() => Object.isFrozen(Math), () => Object.freeze(Math)],
  'a function of ours': property(JSON.parse),
  'a class of ours': property(URL.prototype),
  Intl: property(Intl.NumberFormat.prototype),
  'a built-in module': property(require('fs')),
  'the state of events': [() => events.defaultMaxListeners === 1, () => (events.defaultMaxListeners = 1)],
  'the state of inspect': [() => util.inspect.defaultOptions.depth === 9, () => (util.inspect.defaultOptions.depth = 9)],
  'the environment': [() => process.env.MARK === '1', () => (process.env.MARK = '1')],
  'the state of a package': [() => counter.count() > 0, counter.add],
  'the exports of a package': property(counter),
  'a module of the script': [() => require('./own.js').items.length > 0, () => require('./own.js').items.push(1)],
  'the cache of modules': property(require.cache),
  lastIndex: [() => sticky.lastIndex > 0, () => sticky.test('aa')],
  'a kept literal': property(kept),
  'the pattern of a kept literal': [() => kept.source !== 'kept', () => kept.compile('other')],
  'the lastIndex of a kept literal': [() => kept.lastIndex > 0, () => (kept.lastIndex = 3)],
  'the last match': [() => RegExp.$1 === 'mark', () => /(mark)/.exec('mark')],
  'the input': [() => tasks[0].workerOutput !== 'given', () => (tasks[0].workerOutput = 'changed')],
};

const marked = (want) => Object.keys(places).filter((name) => places[name][0]() === want);
const found = marked(true);
if (Buffer.allocUnsafe(4096).includes(7)) found.push('unfilled memory');
Buffer.allocUnsafe(4096).fill(7);

console.count();
for (const [, leave] of Object.values(places)) leave();
return `found: ${found}; did not take: ${marked(false)}`;
