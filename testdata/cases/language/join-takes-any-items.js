const getter = Object.defineProperty(['a', 'b'], 1, { get: () => 'got' });
const longer = Object.assign(['a'], { length: 3 });
const cycle = ['a'];
cycle.push(cycle);
const lists = [[], ['a'], ['a', 'é', ''], ['\ud83d', '\ude00'], ['a', , 'b'], ['a', null, 1, ['b', 'c']], Object.freeze(['a', 'b']), getter, longer, cycle];
return [
  ...lists.flatMap((list) => [list.join(''), list.join(' – '), list.join(), list.join(0), String(list)]),
  ['a'].join('é') === 'a',
  Array.prototype.join.call({ length: 2, 0: 'a', 1: 'b' }, '+'),
];
