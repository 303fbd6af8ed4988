const [rate, third] = [1.07, 1 / 3];
let [root, big] = [8, 3n];
return [
  [10 ** 23, 5 ** 23, (-10) ** 23, root **= third, big **= 3n],
  [8 ** third, Math.pow(27, third), rate ** 30, 10 ** 308, 3 ** 40, (-3) ** 33, Math.log2(1000), Math.log2(2 ** 29)],
  [0 ** -1, (-0) ** -3, (-8) ** third, 1 ** Infinity, 1 ** NaN, NaN ** 0, (-1) ** 3, 2 ** -1074, 2 ** 1024, Math.log2(0), Math.log10(-1)],
  [2n ** 70n, '2' ** '3', { valueOf: () => 3 } ** 3, 2 ** 3 ** 2],
].map((row) => row.join(' ')).join('\n');
