const { format, formatWithOptions, stripVTControlCharacters, styleText } = require('util');

const loop = {};
loop.loop = loop;
class Named { toString() { return 'named'; } }
return [
  format(), format(''), format('%'), format('%', 1), format('%%s', 1), format('%s%%%s %', 1, 2), format('%s:%s', 'a'), format('%z %s', 1),
  format('%s %s %s %s', new Named(), new (class Point { x = 1; })(), new Date(0), Symbol('s')), format('%s', Buffer.from('hi')),
  format('%s %s', Object.create(null), { toString: () => 'own' }), format('%s', () => 1), format('%s', new Map([[1, { a: 1 }]])),
  format('%d %d %d %d %d', '', null, {}, 5n, Symbol()), format('%i %i %f %f', '-0.5', 5n, '1.5px', 5n),
  format('%j %j %j', loop, undefined, 'a'), format('%o', [1, { a: 2 }]), format(-0, 1n, null, Symbol('s'), 'a', ['a']),
  formatWithOptions({ colors: true }, '%O', 1, 2, 'a'), formatWithOptions({ depth: 0 }, { a: { b: 1 } }),
  stripVTControlCharacters('\x1b[1;31mred\x1b[0m \x1b]8;;http://a.example/\x07link\x1b]8;;\x07'),
  styleText('red', 'plain'), styleText(['bold', 'red'], 'forced', { validateStream: false }),
];
