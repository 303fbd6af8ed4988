// logs: count 1 -0 2n null Symbol(s) [ 'a' ]
const { log } = console;
log('count %d', 1, -0, 2n, null, Symbol('s'), ['a']);
return 'logged';
