// A literal that goes straight into test or replace takes a path of its own.
const texts = ['', 'a1 b22', 'é1 – b22', 'é', '😀 x\ud83d', tasks.length + ' – fresh'];
const seen = texts.map((text) => [
  text.replace(/(\d)(\d)?/, (...args) => JSON.stringify(args)),
  text.replace(/(\d)(\d)?/g, (...args) => JSON.stringify(args)),
  text.replace(/(?<digit>\d)/g, (...args) => JSON.stringify(args.at(-1))),
  text.replace(/\d/g, (digit) => digit.replace(/\d/g, (inner) => inner * 2)),
  text.replace(/\s*/g, '·'),
  text.replace(/(\w)(\d)/g, '$2$1$$'),
  text.replace(/\d/, 7),
  text.replace(/\d/),
  text.replace(/\d/, () => ({ toString: () => 'text', valueOf: () => 'value' })),
  text.replaceAll(/b/gi, () => undefined),
  text.replace(/[^ -~]/g, '') === [...text].filter((c) => c <= '~').join(''),
  text.match(/\d/g),
  /^É/i.test(text),
  /^undefined$/.test(),
  /\d/.test([text]),
].map((it) => JSON.stringify(it)).join(' '));

for (const attempt of [() => 'a'.replaceAll(/a/, 'b'), () => 'a'.replace(/a/, () => Symbol()), () => 'a'.replace(/a/, () => { throw new RangeError() })]) {
  try { seen.push(attempt()) } catch (error) { seen.push(error.name) }
}

const other = { replace: (pattern) => [pattern instanceof RegExp, String(pattern), Object.keys(pattern), pattern.test('aa'), pattern.test('aa'), pattern.test('aa')] };
seen.push(JSON.stringify(other.replace(/a/g)));

// A replacer sees the variables of this time round.
function marked(mark, Tag) {
  return ['a'.replace(/a/, () => mark), 'a'.replace(/a/, (a) => Tag(a)), 'a'.replace(/a/, () => this.name), 'a'.replace(/a/, () => arguments.length), '1'.replace(/\d/, (n) => `${Number(n) + 1}`)];
}
seen.push(marked.call({ name: 'x' }, '1', String).join(), marked.call({ name: 'y' }, '2', Boolean, 0).join());

RegExp.prototype.exec = () => null;
seen.push('a'.replace(/a/, 'b'));
return seen.join('\n');
