// Runs a chain of calls without sluice, and prints the last output: node peer.js PEER SCRIPT FIRST CALLS
const { execFileSync } = require('child_process');
const fs = require('fs');
const vm = require('vm');

const [peer, script, first, calls] = process.argv.slice(2);
const source = fs.readFileSync(script, 'utf8');
const viaProcess = (program, args) => (input) =>
  execFileSync(program, args, { input: JSON.stringify(input), maxBuffer: 1 << 30, encoding: 'utf8' });

// Each gives a function for one call, which starts from fresh globals.
const peers = {
  unconfined() {
    if (script.endsWith('.py')) {
      return viaProcess(process.env.PYTHON, ['-I', '-S', '-c', `import json, sys\n${source}\nsys.stdout.write(transform(json.load(sys.stdin)))`]);
    }
    const compiled = new vm.Script(`${source}\nmodule.exports(input)`);
    return (input) => compiled.runInNewContext({ module: {}, input }, { timeout: 30000 });
  },
  'isolated-vm'() {
    const isolate = new (require('isolated-vm').Isolate)({ memoryLimit: 512 });
    const compiled = isolate.compileScriptSync(`const module = {};\n${source}\nmodule.exports(input)`);
    return (input) => {
      const context = isolate.createContextSync();
      context.global.setSync('input', input, { copy: true });
      const output = compiled.runSync(context, { timeout: 30000 });
      context.release();
      return output;
    };
  },
  deno() {
    const output = 'module.exports(await new Response(Deno.stdin.readable).json())';
    fs.writeFileSync('deno.js', `const module = {};\n${source}\nawait new Response(${output}).body.pipeTo(Deno.stdout.writable);`);
    return viaProcess(process.env.DENO, ['run', '--no-prompt', 'deno.js']);
  },
};

const call = peers[peer]();
let output = fs.readFileSync(first, 'utf8');
for (let i = 0; i < Number(calls); i++) output = call({ tasks: [{ transformerOutput: output }], meta: {} });
process.stdout.write(output);
