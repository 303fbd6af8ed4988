// logs: plain 1.5 -0 2n null undefined 100%
console.warn('%s %d', 'plain', 1.5, -0, 2n, null, undefined, '100%');
return 'logged';
