const value = JSON.parse('{"\\ud800":"\\udc00 \\ud83d\\ude00 \ud83d \ufffd","__proto__":1e999}');
const cycle = { a: { b: [{ c: {} }] } };
cycle.a.b[0].c.back = cycle;
try {
  JSON.stringify(cycle);
} catch (error) {
  return [JSON.stringify(value), value['\ud800'].length, String(value.__proto__), error.message];
}
