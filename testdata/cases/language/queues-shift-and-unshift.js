// Moving every item on each shift, this would take minutes.
const queue = Array.from({ length: 200_000 }, (_, i) => i);
let sum = 0;
while (queue.length > 0) {
  const next = queue.shift();
  sum += next;
  if (next % 1000 === 1) queue.push(0);
}
const attempt = (f) => { try { return f(); } catch (error) { return error.name; } };
const sparse = [1, , 3];
const alike = { 0: 'a', 1: 'b', length: 2 };
return [
  sum, queue.shift(), queue.unshift('a', 'b'), queue.unshift(), queue,
  sparse.shift(), Object.keys(sparse), sparse.shift(), sparse,
  Array.prototype.shift.call(alike), alike,
  ((list) => [list.splice(1, 2, 'x'), list.splice(-1, 1), list.splice(1, 9), list])([1, 2, 3, 4, 5]),
  (class Stack extends Array {}).of(1, 2).splice(0, 1).constructor.name,
  attempt(() => Object.freeze([1]).shift()), attempt(() => Object.seal([1]).unshift(0)),
];
