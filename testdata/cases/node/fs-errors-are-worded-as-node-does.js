// flags: --allow-write out
const fs = require('fs');

fs.mkdirSync('out/full');
fs.writeFileSync('out/full/a.txt', 'a');
const calls = [
  () => fs.readFileSync('out/none'), () => fs.readFileSync('out/full'), () => fs.readFileSync('out/full/a.txt/b'), () => fs.readFileSync(''),
  () => fs.statSync('out/none'), () => fs.lstatSync('out/none'), () => fs.accessSync('out/none'), () => fs.accessSync('out/full/a.txt', fs.constants.X_OK),
  () => fs.readdirSync('out/none'), () => fs.readdirSync('out/full/a.txt'),
  () => fs.writeFileSync('out/full', ''), () => fs.writeFileSync('out/full/a.txt', '', { flag: 'wx' }), () => fs.openSync('out/none', 'r+'),
  () => fs.mkdirSync('out/full'), () => fs.mkdirSync('out/x/y'), () => fs.mkdirSync('out/full/a.txt', { recursive: true }),
  () => fs.rmdirSync('out/full'), () => fs.rmdirSync('out/full/a.txt'), () => fs.rmSync('out/full'), () => fs.rmSync('out/none'),
  () => fs.rmSync('out/none', { force: true }), () => fs.unlinkSync('out/none'), () => fs.unlinkSync('out/full'),
  () => fs.renameSync('out/none', 'out/b'), () => fs.copyFileSync('out/none', 'out/b'), () => fs.truncateSync('out/none'),
  () => fs.copyFileSync('out/full/a.txt', 'out/full/a.txt', fs.constants.COPYFILE_EXCL), () => fs.readlinkSync('out/full/a.txt'),
  () => fs.closeSync(999), () => fs.readSync(999, Buffer.alloc(1)), () => fs.writeSync(fs.openSync('out/full/a.txt'), 'b'),
  () => fs.readFileSync(), () => fs.readFileSync({}), () => fs.readFileSync('a\0b'), () => fs.readFileSync('out/full/a.txt', 'utf-9'),
  () => fs.writeFileSync('out/b', 1), () => fs.writeFileSync('out/b', { a: 1 }), () => fs.openSync('out/b', 'z'),
  () => fs.mkdir('out/b', {}, 'callback'), () => fs.stat(1.5, () => {}), () => fs.readFileSync(new URL('https://example.com/a')),
];
return calls.map((call) => {
  try {
    return `gave ${call()}`;
  } catch (e) {
    return [e.name, e.code, e.errno, e.syscall, e.path, e.dest, e.message].filter((part) => part !== undefined).join(' | ');
  }
}).join('\n');
