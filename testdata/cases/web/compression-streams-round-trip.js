const through = (source, ...stages) => new Response(stages.reduce((stream, stage) => stream.pipeThrough(stage), new Blob([source]).stream()));
const text = 'café '.repeat(5000);
const results = [];
for (const format of ['gzip', 'deflate', 'deflate-raw']) {
  results.push(await through(text, new CompressionStream(format), new DecompressionStream(format)).text() === text);
}
results.push(await through(require('zlib').gzipSync('packed'), new DecompressionStream('gzip')).text());
results.push(await through('not packed', new DecompressionStream('gzip')).text().catch(() => 'refused'));
try {
  new CompressionStream('zip');
} catch (error) {
  results.push(error.code);
}
return [...results, String(new (require('stream/web').CompressionStream)('gzip'))];
