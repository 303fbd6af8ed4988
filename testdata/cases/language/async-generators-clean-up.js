// A finally block runs to its end after a break, whatever it awaits, also under yield*.
const trail = [];
const note = async (what) => trail.push(await what);
const outcome = (promise) => promise.then(JSON.stringify, (error) => `rejects ${error}`);

async function* rows(name) {
  try {
    trail.push(`sent ${yield `${name} 1`}`);
    yield Promise.resolve(`${name} 2`);
    return `${name} ended`;
  } catch (error) {
    yield `${name} caught ${error}`;
  } finally {
    await note(`${name} closing`);
    await note(`${name} closed`);
  }
}

async function* outer() {
  try {
    yield yield* rows('inner');
    yield* ['plain', Promise.resolve('promised')];
    yield Promise.reject('refused');
  } finally {
    await note('outer closing');
    trail.push('outer closed');
  }
}

for await (const row of rows('loop')) break;
for await (const row of outer()) break;
for (const calls of ['next next next next next next next', 'next throw next next', 'next return next', 'return next', 'throw next']) {
  const generator = outer();
  trail.push(await Promise.all(calls.split(' ').map((method) => outcome(generator[method](method)))));
}

class Source {
  async *read() { yield 'first'; }
}
class Longer extends Source {
  async *read() {
    yield* super.read();
    yield 'second';
  }
}
for await (const item of new Longer().read()) trail.push(item);
trail.push(require('util').inspect(rows()));
return trail.flat().join('\n');
