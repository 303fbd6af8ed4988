import { get, post, taskPath } from './api.js';
import { fill, h } from './dom.js';
import { editor } from './editor.js';
import { lineIn } from './highlight.js';
import { inputsEditor } from './inputs.js';
import { errorView, inputsView, resultView } from './result.js';
import { link, runLink } from './route.js';
import { button, copy, empty, failed } from './widgets.js';

const pauseMs = 300;
const languages = { javascript: 'JavaScript', typescript: 'TypeScript', python: 'Python' };
const sampleInput = '[{"name": "bolts", "stock": 4}, {"name": "nuts", "stock": 120}]';
const starter = (signature) => `export default function ${signature} {
  const items = tasks.flatMap((task) => JSON.parse(task.workerOutput));
  console.log(items.length, 'items');
  return items.filter((item) => item.stock < 10);
}
`;
const starters = {
  javascript: starter('({ tasks })'),
  typescript: starter('({ tasks }: { tasks: { workerOutput: string }[] })'),
  python: `import json

def transform(input):
    items = []
    for task in input.tasks:
        items += json.loads(task.workerOutput)
    print(len(items), "items")
    return [item for item in items if item["stock"] < 10]
`,
};

// A subject is what the playground works on: a script, its input, and the way to run the one on the other.

async function recordedSubject(params, signal) {
  const path = taskPath(params.run, params.task);
  const detail = await get(path, signal);
  const index = Number(params.call ?? 0);
  const recorded = detail.calls?.[index];
  if (!recorded) throw new Error(`Task "${params.task}" has no recorded lambda.`);
  const script = { ...recorded.script, source: params.script ?? recorded.script.source };
  return {
    script,
    recorded,
    about: ['Replays ', h('a', { href: runLink(params.run, { task: params.task }) }, params.task), ' on its record. Nothing is fetched or written.'],
    inputs: () => h('div.body', inputsView(detail)),
    share: () => ({ run: params.run, task: params.task, call: index, script: script.source }),
    run: (wanted) => post(`${path}/replay`, { script: script.source, call: index, effects: true }, wanted),
  };
}

function typedSubject(params) {
  const language = Object.hasOwn(languages, params.language) ? params.language : 'javascript';
  const script = { language, name: 'script', source: params.script ?? starters[language] };
  const texts = params.inputs ? JSON.parse(params.inputs).map(String) : [sampleInput];
  return {
    script,
    about: "Runs for real, under this server's policy.",
    inputs: (changed) => inputsEditor(texts, changed),
    share: () => ({ language: script.language, script: script.source, inputs: JSON.stringify(texts) }),
    run: (wanted) => post('lambda', { language: script.language, script: script.source, inputs: texts, effects: true }, wanted),
  };
}

export async function playgroundPage({ main, params, signal }) {
  document.title = 'Playground · sluice';
  // A draft lives in its entry of the history: Back and a reload find it, and a link cannot forge it.
  const draft = history.state ?? {};
  const subject = await (params.run ? recordedSubject : typedSubject)({ ...params, ...draft.params }, signal);
  const { script, recorded } = subject;
  const fromLink = params.script !== undefined;
  const code = editor(script, changed);
  const live = h('input', { type: 'checkbox', checked: draft.live ?? !fromLink, onchange: save });
  const output = h('div.body', { id: 'result', 'aria-live': 'polite' });
  let timer, request;

  function save() {
    if (!signal.aborted) history.replaceState({ params: subject.share(), live: live.checked }, '');
  }

  function changed() {
    clearTimeout(timer);
    timer = setTimeout(live.checked ? run : save, pauseMs);
  }

  async function run() {
    clearTimeout(timer);
    save();
    request?.abort();
    request = new AbortController();
    const wanted = AbortSignal.any([signal, request.signal]);
    const sent = { ...script };
    output.ariaBusy = 'true';
    try {
      const result = await subject.run(wanted);
      fill(output, resultView(result, recorded, sent));
      if (sent.source === script.source) code.markLine(lineIn(sent, result.error));
    } catch (error) {
      if (wanted.aborted) return;
      fill(output, failed(error, run, 'This could not be run'));
    }
    output.ariaBusy = null;
  }

  function switchLanguage({ target }) {
    if (script.source === starters[script.language]) script.source = starters[target.value];
    script.language = target.value;
    code.load();
    changed();
  }

  function onkeydown(event) {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  }

  const options = Object.entries(languages).map(([value, name]) => h('option', { value, selected: value === script.language }, name));
  const share = () => copy(new URL(link('playground', subject.share()), location.href).href);
  const toolbar = h(
    'div.toolbar',
    recorded ? h('code', script.name || script.language) : h('select', { 'aria-label': 'Language', onchange: switchLanguage }, options),
    h('label', live, 'Run as I type'),
    button(recorded ? 'Replay' : 'Run', run, { id: 'run', class: 'primary', title: 'Ctrl+Enter' }),
  );
  fill(
    main,
    h(
      'div.playground',
      h('div.heading', h('div', h('h1', 'Playground'), h('p.facts', h('span', subject.about))), button('Copy link', share)),
      h(
        'div.split',
        h('div.pane', toolbar, code.element, h('div.toolbar', h('h2', recorded ? 'Recorded input' : 'Input')), subject.inputs(changed)),
        h('div.pane', h('div.toolbar', h('h2', 'Result')), output),
      ),
    ),
  );
  fill(
    output,
    recorded?.error && !fromLink && errorView(recorded.error, recorded.script),
    fromLink
      ? empty('This script came with the link', h('p', 'Read it before you run it. Nothing has run yet.'))
      : empty('Nothing has run yet', h('p', 'Edit the script, or press ', h('kbd', 'Ctrl'), ' ', h('kbd', 'Enter'), '.')),
  );
  document.addEventListener('keydown', onkeydown, { signal });
}
