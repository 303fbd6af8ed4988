// Times sluice beside its peers on the same chains of lambdas: node compare.js PATH/TO/sluice
// docs/performance.md gives the method.
const { execFileSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const ROUNDS = 5;
const sluice = path.resolve(process.argv[2]);
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'sluice-bench-'));
const lambda = (name) => path.join(__dirname, 'lambdas', name);

const records = (size) => JSON.stringify(Array.from({ length: size / 125 }, (_, id) => (
  { id, title: `Item ${id} – café`, score: (id * 37) % 100, seen: 0, tags: ['red', 'ripe'], owner: { name: `team-${id % 9}`, active: id % 2 === 0 } })));
const lines = (size) => Array.from({ length: size / 72 }, (_, i) => `${i}. The agent reports – finding ${i} needs a second look before release.`).join('\n');

function attempt(find) {
  try {
    return find();
  } catch {
    return undefined;
  }
}

const env = {
  PATH: process.env.PATH,
  HOME: process.env.HOME,
  SLUICE_HOME: path.join(dir, 'home'),
  DENO_NO_UPDATE_CHECK: '1',
  PYTHON: execFileSync('python3', ['-c', 'import sys; print(sys.executable, end="")'], { encoding: 'utf8' }),
  DENO: attempt(denoBinary),
};

function denoBinary() {
  const [platform] = fs.readdirSync(path.join(__dirname, 'node_modules/@deno'));
  return path.join(__dirname, 'node_modules/@deno', platform, 'deno');
}

const installed = { unconfined: true, deno: env.DENO, 'isolated-vm': attempt(() => execFileSync('node', ['-e', 'require("isolated-vm")'], { cwd: __dirname, stdio: 'ignore' }) ?? true) };

function command(side, script, calls) {
  const flags = side === 'isolated-vm' ? ['--no-node-snapshot'] : []; // which it needs, and which slows Node's start
  if (side !== 'sluice') return ['node', ...flags, path.join(__dirname, 'peer.js'), side, script, 'first.txt', String(calls)];
  const tasks = Array.from({ length: calls + 1 }, (_, i) => (
    { id: `t${i}`, taskType: 'transformer', ...(i > 0 && { lambdaFile: script, dependencies: [`t${i - 1}`] }) }));
  fs.writeFileSync(path.join(dir, 'chain.json'), JSON.stringify({ tasks }));
  return [sluice, 'run', 'chain.json', '--pin', 't0=first.txt', '--no-cache', '--no-history'];
}

function run(side, script, calls) {
  const [program, ...args] = command(side, script, calls);
  const start = performance.now();
  const output = execFileSync(program, args, { cwd: dir, env, maxBuffer: 1 << 30, encoding: 'utf8', stdio: 'pipe' });
  return { ms: performance.now() - start, output: output.trimEnd() };
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

// Returns the milliseconds of one call for each side, whose rounds alternate. A chain of one is timed whole.
function measure({ script, like = script, first, calls, sides }) {
  fs.writeFileSync(path.join(dir, 'first.txt'), first);
  const want = run('unconfined', like, 2).output;
  const times = sides.filter((side) => side === 'sluice' || installed[side]).map((side) => {
    if (run(side, script, 2).output !== want) throw new Error(`${side} gives another output for ${script}`);
    return { side, count: side === 'deno' ? Math.min(calls, 10) : calls, one: [], many: [] };
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { side, count, one, many } of times) {
      one.push(run(side, script, 1).ms);
      many.push(run(side, script, count).ms);
    }
  }
  const each = ({ count, one, many }) => (count === 1 ? median([...one, ...many]) : (median(many) - median(one)) / (count - 1));
  return Object.fromEntries(times.map((time) => [time.side, Number(each(time).toPrecision(3))]));
}

const two = ['sluice', 'unconfined'];
const all = [...two, 'isolated-vm', 'deno'];
const wasm = path.join(dir, 'loop.wasm');
execFileSync('go', ['build', '-o', wasm, lambda('loop/main.go')], { env: { ...process.env, GOOS: 'wasip1', GOARCH: 'wasm' } });
const work = {
  'cold start, whole command': { script: lambda('tiny.js'), first: '0', calls: 1, sides: two },
  'tiny, JavaScript': { script: lambda('tiny.js'), first: '0', calls: 1500, sides: all },
  'tiny, TypeScript': { script: lambda('tiny.ts'), like: lambda('tiny.js'), first: '0', calls: 1500, sides: ['sluice'] },
  'tiny, Python': { script: lambda('tiny.py'), first: '0', calls: 40, sides: two },
  '10 kB of JSON, JavaScript': { script: lambda('records.js'), first: records(1e4), calls: 300, sides: two },
  '1 MB of JSON, JavaScript': { script: lambda('records.js'), first: records(1e6), calls: 20, sides: all },
  '1 MB of JSON, Python': { script: lambda('records.py'), first: records(1e6), calls: 10, sides: two },
  '20 kB of text, JavaScript': { script: lambda('lines.js'), first: lines(2e4), calls: 200, sides: two },
  'CPU loop, JavaScript': { script: lambda('loop.js'), first: '1', calls: 8, sides: all },
  'CPU loop, Wasm from Go': { script: wasm, like: lambda('loop.js'), first: '1', calls: 20, sides: ['sluice'] },
};
console.log('Milliseconds for one call');
console.table(Object.fromEntries(Object.entries(work).map(([name, each]) => [name, measure(each)])));
for (const peer of all.filter((side) => side !== 'sluice' && !installed[side])) console.log(`${peer} is left out: run npm install in ${__dirname}`);
fs.rmSync(dir, { recursive: true });
