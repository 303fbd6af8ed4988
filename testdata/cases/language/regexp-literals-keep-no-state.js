// A literal that is reached many times acts as a new one each time, with or without the flags g and y.
const seen = [];
for (const text of ['a1', 'a1', 'b', 'a22']) {
  seen.push([/a/.test(text), /a/g.test(text), /a/y.test(text), /(\d+)/.exec(text)?.[1], text.replace(/\d/, (d) => d.replace(/\d/, '#')), text.split(/a/)].join());
}
const router = { match: (pattern) => pattern.test('a') };
for (let round = 0; round < 2; round++) seen.push(router.match(/a/g));
const editor = { replace: (pattern) => [pattern.test('aa'), pattern.lastIndex].join() };
for (let round = 0; round < 3; round++) seen.push(editor.replace(/a/g, ''));
return seen;
