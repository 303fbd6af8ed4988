// The parts of a lambda's or a task's result.
import { h } from './dom.js';
import { bytes, duration } from './format.js';
import { lineIn, sourceView } from './highlight.js';
import { clip, longList, textView } from './text.js';
import { badge, button, mark, nothing, section } from './widgets.js';

const linesAround = 3;
const inputsAtOnce = 10;

/** An error at its line: among its neighbours if it lies in the script, or else by its excerpt. */
export function errorView(error, script) {
  const { kind, message, hint, file, line, column, excerpt } = error;
  const summary = hint && message.endsWith(`; ${hint}`) ? message.slice(0, -`; ${hint}`.length) : message;
  const inScript = script?.source && lineIn(script, error);
  const place = file ? [file, line, column].filter(Boolean).join(':') : line && `line ${line}`;
  return h(
    'div.error',
    h('p.place', h('b', kind), h('code', place)),
    h('pre.message', clip(summary)),
    inScript ? sourceView(script, error, linesAround) : excerpt && sourceView({ source: excerpt, name: file }, error, 0, line),
    hint && h('p.hint', hint),
  );
}

export function logsView(logs) {
  if (!logs.length) return nothing('Nothing was logged.');
  return longList('ol.logs', logs, ({ level, text }) => h('li', { 'data-level': level }, h('span', level), h('pre', clip(text))));
}

export function effectsView(effects) {
  if (!effects.length) return nothing('It read no file, fetched nothing, and was refused nothing.');
  return longList('ol.effects', effects, ({ op, method, name, status, size, error }) => {
    const outcome = error ? (error.kind === 'denied' ? 'refused' : (error.code ?? 'failed')) : [status, size && bytes(size)].filter(Boolean).join(' · ');
    return h('li', { 'data-status': error ? 'failure' : 'success' }, h('span', method ?? op), h('code', clip(name ?? '')), h('small', outcome), error && h('p', clip(error.message)));
  });
}

/** What a task was given. With select, each input leads to the task that made it. */
export function inputsView({ inputs, prompt }, select) {
  const title = ({ id, status }) => [mark(status), select ? button(id, () => select(id), { class: 'link' }) : id];
  if (!prompt && !inputs?.length) return nothing('This task has no input.');
  return [prompt && textView(prompt, 'Prompt'), longList('div.inputs', inputs ?? [], (input) => textView(input.output ?? '', title(input)), inputsAtOnce)];
}

/** The whole result of one call, and how it compares with the recorded one, if there is one. */
export function resultView(result, recorded, script = recorded?.script) {
  const same = recorded && (result.output ?? '') === (recorded.output ?? '') && result.error?.message === recorded.error?.message;
  return h(
    'div.result',
    h('p.facts', badge(result.status), h('span', duration(result.durationMs)), recorded && h('span', same ? 'same as recorded' : 'differs from the record')),
    result.warnings?.map((warning) => h('p.warning', warning)),
    result.error ? errorView(result.error, script) : textView(result.output ?? '', 'Output'),
    result.logs?.length > 0 && section('Logs', logsView(result.logs)),
    result.effects?.length > 0 && section('Effects', effectsView(result.effects)),
    recorded?.output && !same && textView(recorded.output, 'Recorded output'),
  );
}
