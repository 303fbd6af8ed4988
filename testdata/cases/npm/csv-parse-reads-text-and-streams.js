const { parse } = require('csv-parse');
const { parse: parseSync } = require('csv-parse/sync');
const { Readable } = require('stream');

const text = '\ufeffgate,flow,note\nnorth,1.5,"shut, ""for now"""\nsüd,2,"two\nlines"\n';
const streamed = [];
for await (const row of Readable.from([text.slice(0, 25), text.slice(25)]).pipe(parse({ bom: true, from_line: 2 }))) streamed.push(row);
let problem;
try {
  parseSync('a,b\n1');
} catch (error) {
  problem = `${error.code}: ${error.message}`;
}
return { records: parseSync(text, { columns: true, cast: true, bom: true }), streamed, problem };
