const order = { lines: [], total: 3 };
const mistakes = [
  () => order.address.city,
  () => { order.address.city = 'Oslo'; },
  () => 'text'.match(/\d/)[0],
  () => order.lines.sum(),
  () => order.total(),
  () => order.lines.slice(1).last(),
  () => new order.total(),
  () => { for (const line of order.total); },
  () => { early; let early; },
  () => missing,
];
return mistakes.map((mistake) => { try { mistake(); } catch (error) { return `${error}`; } });
