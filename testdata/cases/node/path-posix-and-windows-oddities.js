const { posix, win32 } = require('path');

const common = ['', '.', '..', './', '/', '//', '//a', '///a', 'a//b/', '/a/../..', '../a/./b.tar.gz', '.env', '..a', 'a.', '/a/.b.c/'];
const windows = ['C:', 'C:a', 'C:\\', 'c:/a\\..\\b.txt', '\\\\host\\share', '//host/share/a/b', '\\\\host', 'a\\..\\C:\\b'];
const facts = (path, text) => [text, path.normalize(text), path.dirname(text), path.basename(text), path.extname(text), path.isAbsolute(text), Object.values(path.parse(text))];
const failure = (action) => { try { return action(); } catch (e) { return `${e}`; } };
return [
  ...common.map((text) => facts(posix, text)), ...[...common, ...windows].map((text) => facts(win32, text)),
  [posix.join(), posix.join('', 'a', '', '../..', 'b/'), win32.join('/', '/a', 'b'), win32.join('//host', 'share', '..'), win32.join('C:', 'a')],
  [posix.resolve('/a', 'b', '/c', 'd/'), posix.resolve() === process.cwd(), win32.resolve('C:\\a', 'D:\\b', 'C:c'), win32.resolve('C:\\a', '\\b')],
  [['/a/b', '/a/bc'], ['/', '/a'], ['/a', '/'], ['a', 'a/']].map((pair) => posix.relative(...pair)),
  [['C:\\A\\b', 'c:\\a\\C'], ['C:\\a', 'D:\\a'], ['C:\\', 'C:\\a'], ['\\\\h\\s\\a', '\\\\h\\s\\b']].map((pair) => win32.relative(...pair)),
  [['a.js', '.js'], ['.js', '.js'], ['/x/.js', '.js'], ['a.js/', 's']].map((pair) => posix.basename(...pair)),
  [{ root: '/', name: 'a', ext: 'js' }, { dir: 'd', base: 'b', name: 'n' }, { root: '/', dir: '/', base: 'b' }].map(posix.format),
  [win32.toNamespacedPath('C:\\a'), win32.toNamespacedPath('\\\\h\\s\\a'), win32.sep, win32.delimiter, require('path/posix') === win32.posix],
  [() => posix.join('a', 5), () => posix.resolve('a', undefined), () => posix.basename('a', null), () => posix.format('a'), () => posix.extname({})].map(failure),
].map((line) => JSON.stringify(line)).join('\n');
