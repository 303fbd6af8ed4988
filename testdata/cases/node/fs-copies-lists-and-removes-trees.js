// flags: --allow-write out
const fs = require('fs');
const path = require('path');
const { pathToFileURL } = require('url');
const { Readable } = require('stream');

const code = (f) => { try { return f(); } catch (e) { return e.code; } };
const list = (dir) => fs.readdirSync(dir, { recursive: true }).sort();
const made = [fs.mkdirSync('out/src/a/b', { recursive: true }), fs.mkdirSync('out/src/a', { recursive: true })];
fs.writeFileSync(pathToFileURL('out/src/one.txt'), 'one', { mode: 0o700 });
fs.writeFileSync(Buffer.from('out/src/a/b/two.md'), new Uint8Array([0x61, 0xe2, 0x82, 0xff]));
await fs.promises.writeFile('out/src/a/three.txt', Readable.from(['th', 'ree']));

fs.cpSync('out/src', 'out/deep/all', { recursive: true });
await fs.promises.cp('out/src', 'out/texts', { recursive: true, filter: async (from) => !from.endsWith('.md') });
fs.copyFileSync('out/src/one.txt', 'out/src/one.txt');
const opened = [];
for await (const entry of await fs.promises.opendir('out/src')) opened.push([entry.name, entry.parentPath, entry.isDirectory()]);
const temporary = fs.mkdtempSync('out/tmp-');
const stats = fs.statSync('out/deep/all/one.txt');

const result = {
  made: made.map((first) => first && path.relative('.', first)), all: list('out/deep'), texts: list('out/texts'), opened: opened.sort(),
  entries: fs.readdirSync('out/src', { recursive: true, withFileTypes: true }).map((e) => `${e.parentPath} ${e.name} ${e instanceof fs.Dirent}`).sort(),
  encoded: fs.readdirSync('out/src/a/b', 'hex'), replaced: fs.readFileSync('out/src/a/b/two.md', 'utf8'),
  contents: ['one.txt', 'a/three.txt'].map((name) => fs.readFileSync(`out/src/${name}`, 'latin1')),
  stats: [stats instanceof fs.Stats, stats.mode.toString(8), stats.size, Object.keys(stats).join(), typeof fs.statSync('out', { bigint: true }).mtimeNs],
  flags: [fs.constants.O_CREAT, require('constants').O_EXCL, require('constants').ENOENT],
  temporary: /^out\/tmp-\w{6}$/.test(temporary), real: fs.realpathSync('out/src/a/..') === path.resolve('out/src'),
  errors: [
    code(() => fs.cpSync('out/src', 'out/flat')), code(() => fs.cpSync('out/src', 'out/src/a/in', { recursive: true })),
    code(() => fs.cpSync('out/src/one.txt', 'out/texts/one.txt', { force: false, errorOnExist: true })),
    code(() => fs.cpSync('out/src/one.txt', 'out/texts')),
  ],
};
for (const name of fs.readdirSync('out')) await fs.promises.rm(`out/${name}`, { recursive: true });
return { ...result, left: list('out') };
