import { fill, h } from './dom.js';
import { duration, elapsed, instant, taskNote } from './format.js';
import { shapeOf } from './layout.js';
import { mark, nothing } from './widgets.js';

const percent = (share) => `${(100 * share).toFixed(3)}%`;

/** A run as a bar for each task, in the workflow's order. */
export function timelineView(select) {
  const axis = h('div.axis', { 'aria-hidden': 'true' });
  const list = h('div');
  const none = nothing('No task matches.');
  const element = h('div.timeline', { tabindex: 0, role: 'group', 'aria-label': 'Timeline of tasks. J and K select.' }, axis, list, none);
  let rows = new Map();
  let shape;

  function newRow({ id, title }) {
    const [status, note, bar] = [h('span'), h('small'), h('span.bar')];
    const attributes = { 'data-task': id, title: id, tabindex: -1, onclick: () => select(id) };
    return { status, note, bar, element: h('button.row', attributes, status, h('b', title || id), note, h('span.track', bar)) };
  }

  function draw({ tasks, selected, matches }) {
    if (shape !== shapeOf(tasks)) {
      shape = shapeOf(tasks);
      rows = new Map(tasks.map((task) => [task.id, newRow(task)]));
      fill(list, [...rows.values()].map((row) => row.element));
    }
    const started = tasks.filter((task) => task.startedAt);
    const start = started.reduce((first, task) => Math.min(first, instant(task.startedAt)), Infinity);
    const span = started.reduce((last, task) => Math.max(last, instant(task.startedAt) - start + (elapsed(task) ?? 0)), 0.001);
    fill(axis, [0, 1, 2, 3].map((quarter) => h('span', duration((span * quarter) / 4))));
    for (const task of tasks) {
      const row = rows.get(task.id);
      if (row.element.dataset.status !== task.status) fill(row.status, mark(task.status));
      row.element.dataset.status = task.status;
      row.element.hidden = !matches(task);
      row.element.ariaCurrent = task.id === selected ? 'true' : null;
      row.note.textContent = taskNote(task);
      row.bar.hidden = !task.startedAt;
      if (task.startedAt) {
        Object.assign(row.bar.style, { left: percent((instant(task.startedAt) - start) / span), width: percent((elapsed(task) ?? 0) / span) });
      }
    }
    none.hidden = tasks.some(matches);
  }

  return { element, draw, reveal: (id) => rows.get(id)?.element.scrollIntoView({ block: 'nearest' }) };
}
