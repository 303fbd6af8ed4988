const shelves = new Map([
  ["kettle", 3],
  ["teapot", 40],
]);

module.exports = ({ pforge }) => {
  const { product, minimum } = pforge.params;
  if (!shelves.has(product)) throw new RangeError(`we do not sell ${product}`);
  const left = shelves.get(product);
  return { left, low: left < minimum };
};
