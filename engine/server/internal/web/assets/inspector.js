// The panel beside a run: the selected task, or else the run's own result.
import { get, post, taskPath } from './api.js';
import { fill, h } from './dom.js';
import { count, duration, tokens } from './format.js';
import { sourceView } from './highlight.js';
import { effectsView, errorView, inputsView, logsView, resultView } from './result.js';
import { link, remember } from './route.js';
import { textView } from './text.js';
import { badge, button, failed, loading, mark, nothing, section, tabs } from './widgets.js';

const listedFailures = 20;

export function inspector(run, { select, resume, tab, signal }) {
  const element = h('aside.pane.inspector', { 'aria-label': 'Details' });
  let shown, request;

  async function show(id) {
    const task = run.tasks.find((candidate) => candidate.id === id);
    const state = JSON.stringify([run.status, task?.id, task?.status]);
    if (state === shown) return;
    shown = state;
    request?.abort();
    if (!task) return fill(element, overview());
    request = new AbortController();
    const wanted = AbortSignal.any([signal, request.signal]);
    const body = h('div.body', { role: 'tabpanel', tabindex: 0 }, loading());
    fill(element, heading(task), body);
    if (task.status === 'pending') return fill(body, nothing('This task has not started.'));
    function retry() {
      shown = undefined;
      show(id);
    }
    try {
      const detail = await get(taskPath(run.runId, id), wanted);
      fill(element, heading(task, detail, body), taskTabs(task, detail, body), body);
    } catch (error) {
      if (!wanted.aborted) fill(body, failed(error, retry));
    }
  }

  function overview() {
    const failures = run.tasks.filter((task) => task.status === 'failure').slice(0, listedFailures);
    return [
      h('header', h('div.title', h('h2', 'Result')), h('p.facts', 'Select a task to see its input, output and effects.')),
      h(
        'div.body',
        run.error && errorView(run.error),
        failures.length > 0 && section('Failed tasks', h('div.actions', failures.map((task) => button([mark(task.status), task.title || task.id], () => select(task.id))))),
        run.output ? textView(run.output, 'Output') : nothing(run.status === 'running' ? 'The output comes when the run ends.' : 'The run has no output.'),
      ),
    ];
  }

  function heading(task, detail, body) {
    const facts = [duration(task.durationMs || undefined), tokens(task.tokens), task.cached && 'cached', task.pinned && 'pinned', detail?.tries > 1 && count(detail.tries, 'attempt')];
    const editable = detail?.calls?.findIndex((call) => call.script.language !== 'wasm') ?? -1;
    return h(
      'header',
      h('div.title', h('h2', task.title || task.id), badge(task.status), button('×', () => select(undefined), { class: 'quiet close', 'aria-label': 'Close the task' })),
      h('p.facts', h('code', task.title === task.id ? task.step : task.id), facts.map((fact) => fact && h('span', fact))),
      h(
        'div.actions',
        editable >= 0 && h('a.button', { id: 'edit', href: editLink(task, editable) }, 'Edit in playground'),
        detail?.calls?.length > 0 && button('Replay', () => replay(task, detail, body), { id: 'replay', title: 'Run it again on its record, with no real effect' }),
        run.status !== 'running' && button('Resume from here', () => resume(task.id), { id: 'resume-from', title: 'Run this task and all after it again, for real' }),
      ),
    );
  }

  const editLink = (task, call) => link('playground', { run: run.runId, task: task.id, call });

  async function replay(task, detail, body) {
    element.querySelector('[data-tab=output]').click();
    const place = h('div', loading());
    fill(body, place);
    try {
      const result = await post(`${taskPath(run.runId, task.id)}/replay`, {}, signal);
      fill(place, section('Replay', resultView(result, detail.calls.at(-1))));
    } catch (error) {
      fill(place, failed(error, () => replay(task, detail, body), 'This could not be replayed'));
    }
  }

  function taskTabs(task, detail, body) {
    const calls = detail.calls ?? [];
    const effects = calls.flatMap((call) => call.effects ?? []);
    const logs = detail.logs ?? [];
    const source = (call, i) =>
      call.script.language === 'wasm'
        ? nothing('A WebAssembly module has no source to show.')
        : section([call.script.name || call.script.language, calls.length > 1 && h('a', { href: editLink(task, i) }, 'Edit')], sourceView(call.script, call.error));
    const output = () => [
      detail.error && errorView(detail.error, calls.findLast((call) => call.error)?.script),
      detail.output ? textView(detail.output, 'Output') : !detail.error && nothing(task.status === 'running' ? 'This task is running.' : 'No output.'),
      detail.qcResult && textView(JSON.stringify(detail.qcResult, null, 2), 'Review'),
    ];
    const choices = [
      { id: 'output', label: 'Output', draw: output },
      { id: 'input', label: 'Input', count: detail.inputs?.length, draw: () => inputsView(detail, select) },
      { id: 'logs', label: 'Logs', count: logs.length, draw: () => logsView(logs) },
      calls.length > 0 && { id: 'effects', label: 'Effects', count: effects.length, draw: () => effectsView(effects) },
      calls.length > 0 && { id: 'source', label: 'Source', draw: () => calls.map(source) },
    ];
    return tabs('Task', choices.filter(Boolean), tab, (choice) => {
      tab = choice.id;
      remember({ tab: tab === 'output' ? '' : tab });
      fill(body, choice.draw()).ariaLabel = choice.label;
    });
  }

  return { element, show };
}
