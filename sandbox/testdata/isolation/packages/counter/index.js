let count = 0;
module.exports = { count: () => count, add: () => count++ };
