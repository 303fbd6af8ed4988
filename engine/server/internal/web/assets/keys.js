import { h } from './dom.js';
import { modal } from './widgets.js';

const help = {
  Anywhere: { '?': 'This list', r: 'Runs', p: 'Playground', d: 'Dark or light', '/': 'Filter', 'j k': 'Next, previous' },
  'In a run': {
    'g t': 'Graph, timeline',
    x: 'Next failed task',
    '1 2 3 4 5': "The task's tabs",
    e: 'Edit the lambda',
    '+ - 0': 'Zoom in, out, to fit',
    '← ↑ ↓ →': 'Pan the graph',
    Esc: 'Close the task',
  },
  'In the playground': { 'Ctrl Enter': 'Run (also with ⌘)', 'Esc Tab': 'Leave the editor' },
};

export function showHelp() {
  const row = ([keys, action]) => [h('dt', keys.split(' ').map((key) => h('kbd', key))), h('dd', action)];
  const group = ([title, keys]) => [h('h3', title), h('dl.keys', Object.entries(keys).map(row))];
  modal('Keys', Object.entries(help).map(group), h('button', 'Close'));
}

/** Binds single keys until the signal ends, except while one types or a dialog is open. */
export function bindKeys(actions, signal) {
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog')) return;
    if (event.target.matches('input:not([type=checkbox]), textarea, select')) {
      if (event.key !== 'Escape' || !event.target.matches('.filter')) return;
      event.preventDefault(); // the browser would clear the filter
      event.target.blur();
    } else if (Object.hasOwn(actions, event.key)) {
      event.preventDefault();
      actions[event.key]();
    }
  }
  document.addEventListener('keydown', onKey, { signal });
}
