const { MIMEType, parseArgs, parseEnv } = require('util');

const attempt = (action) => { try { return JSON.stringify(action()); } catch (e) { return `${e.code} ${e.message}`; } };
const options = { file: { type: 'string', short: 'f', multiple: true }, verbose: { type: 'boolean', short: 'v' }, mode: { type: 'string', default: 'fast' } };
const parse = (line, more) => attempt(() => parseArgs({ args: line.split(' '), options, ...more }));
const mime = (text) => attempt(() => [new MIMEType(text), [...new MIMEType(text).params]]);
return [
  parse('-vfa --file b --file=c rest -- --mode', { allowPositionals: true, tokens: true }), parse('--other=1 -x word', { strict: false }),
  parse('--no-verbose', { allowNegative: true }), parse('--other'), parse('--other', { allowPositionals: true }), parse('word'), parse('--file'), parse('-f -v'), parse('--verbose=1'),
  attempt(() => parseEnv('# note\nB=two words # why\nexport A="x\\ny"\nC=\'#kept\'\nD=\n')),
  mime(' Text/HTML ; Charset="utf\\"8"; a=1;a=2; b'), mime('text'), mime('te xt/plain'),
].join('\n');
