// flags: --allow-write out
const fs = require('fs');
const { promisify } = require('util');

const seen = [];
const fd = fs.openSync('out/a.txt', 'w+');
seen.push(fs.writeSync(fd, 'héllo '), fs.writeSync(fd, Buffer.from('..world..'), 2, 5), fs.writeSync(fd, 'J', 0));
seen.push(fs.writevSync(fd, [Buffer.from('!'), Buffer.from('?')]), fs.fstatSync(fd).size);
const buffer = Buffer.alloc(8, '_');
seen.push(fs.readSync(fd, buffer), fs.readSync(fd, buffer, 1, 4, 7), `${buffer}`, fs.readSync(fd, buffer, { position: 12n }), `${buffer}`);
fs.renameSync('out/a.txt', 'out/b.txt');
fs.ftruncateSync(fd, 6);
fs.closeSync(fd);
seen.push(fs.readFileSync('out/b.txt', 'utf8'));

const log = fs.openSync('out/b.txt', 'a');
fs.writeSync(log, '21', 0, 'hex');
fs.appendFileSync(log, ' more');
fs.closeSync(log);

const reader = await promisify(fs.open)('out/b.txt', fs.constants.O_RDONLY);
const { bytesRead, buffer: head } = await promisify(fs.read)(reader, Buffer.alloc(3), 0, 3, null);
seen.push(bytesRead, `${head}`, fs.readFileSync(reader, 'utf8'), fs.readFileSync(reader, 'utf8'));
seen.push(await new Promise((resolve) => fs.read(reader, { position: 1 }, (error, count, into) => resolve([error, count, into.length]))));
seen.push(await new Promise((resolve) => fs.close(reader, (...args) => resolve(args))));

const handle = await fs.promises.open('out/c.txt', 'w+');
seen.push((await handle.write('one\n')).bytesWritten);
await handle.writeFile(['two\r\n', Buffer.from('three')]);
seen.push((await handle.stat()).size, (await handle.read(Buffer.alloc(3), 0, 3, 4)).buffer.toString());
for await (const line of handle.readLines({ start: 0 })) seen.push(line);
await handle.close();
seen.push(handle.fd, await handle.stat().catch((e) => [e.code, e.message, e.syscall]));
return seen.map((value) => JSON.stringify(value)).join('\n');
