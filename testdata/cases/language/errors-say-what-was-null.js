const record = { none: null, list: [], find() {} };
const mistakes = [
  () => record.none.name,
  () => record.none[0],
  () => record.none.trim(),
  () => { record.none.name = 1; },
  () => { record.absent[0] = null; },
  () => { const { name } = record.none; },
  () => { const { name, age } = record.find(); },
  async () => { const { name } = await record.absent; },
  () => [null].map(({ name }) => name),
  () => { const [, name] = /x/.exec('y'); },
  () => { const [first] = record; },
  () => { for (const item of record.list[0]); },
  () => { for (const item of record.find()); },
  () => Array.from(record.none),
  () => new Set(5),
  () => new Map([1]),
  () => Object.fromEntries([1]),
  () => record.list.map(record.absent),
  () => 'name' in record.none,
  () => record instanceof record.absent,
  () => { 'use strict'; Object.freeze([1])[0] = 2; },
  () => { 'use strict'; Object.freeze({ a: 1 }).a = 2; },
  () => class extends record.absent {},
  () => BigInt(1.5),
  () => '-'.repeat(-1),
  () => new RegExp('c++'),
  () => Promise.any([Promise.reject(1)]),
];
const lines = [];
for (const mistake of mistakes) lines.push(await Promise.resolve().then(mistake).catch(String));
try {
  record.none.name;
} catch ({ message }) {
  lines.push(message);
}
return lines.join('\n');
