import { get, post, runPath } from './api.js';
import { fill, h, refill } from './dom.js';
import { follow } from './follow.js';
import { count, duration, elapsed, tokens } from './format.js';
import { graphView } from './graph.js';
import { inspector } from './inspector.js';
import { bindKeys } from './keys.js';
import { remember } from './route.js';
import { timelineView } from './timeline.js';
import { badge, button, filterBox, tabs, toast, when } from './widgets.js';

const tallyWords = { failure: 'failed', running: 'running', success: 'done', pending: 'waiting', skipped: 'skipped', cancelled: 'cancelled' };
const redrawMs = 100;

export async function runPage(runId, { main, params, signal, reload }) {
  const run = await get(runPath(runId), signal);
  document.title = `${run.name || runId} · sluice`;
  let selected = params.task;
  let onlyStatus = params.status;
  let view, trouble, stale;

  const graph = graphView(select, signal);
  const timeline = timelineView(select);
  const side = inspector(run, { select: goTo, resume, tab: params.tab, signal });
  const [summary, facts, actions, tallies, canvas] = [h('span', { role: 'status' }), h('p.facts'), h('div.actions'), h('div.tallies'), h('div.canvas')];
  const filter = filterBox('Filter tasks', params.filter, () => {
    remember({ filter: filter.value });
    narrow();
  });
  filter.addEventListener('keydown', (event) => event.key === 'Enter' && step(1));

  function matches(task) {
    return (!onlyStatus || task.status === onlyStatus) && `${task.id} ${task.title ?? ''}`.toLowerCase().includes(filter.value.toLowerCase());
  }

  function narrow() {
    draw();
    const first = (filter.value || onlyStatus) && run.tasks.find(matches);
    if (first) view.reveal(first.id);
  }

  function select(id) {
    selected = id;
    remember({ task: id });
    draw();
    view.reveal(id);
  }

  function goTo(id) {
    select(id);
    view.element.focus();
  }

  function step(by, wanted = matches) {
    const tasks = run.tasks.filter((task) => wanted(task) || task.id === selected);
    const index = tasks.findIndex((task) => task.id === selected);
    if (tasks.length) select(tasks.at(index < 0 ? Math.min(0, by) : (index + by) % tasks.length).id);
  }

  async function act(action, body) {
    try {
      return await post(`${runPath(runId)}/${action}`, body, signal);
    } catch (error) {
      if (!signal.aborted) toast(error.message);
    }
  }

  async function resume(from) {
    if (await act('resume', { from })) reload();
  }

  function tally([status, word]) {
    const n = run.tasks.filter((task) => task.status === status).length;
    function toggle() {
      onlyStatus = onlyStatus === status ? undefined : status;
      remember({ status: onlyStatus });
      narrow();
    }
    const attributes = { class: 'quiet tally', 'data-status': status, 'aria-pressed': `${onlyStatus === status}` };
    return (n > 0 || onlyStatus === status) && button([h('span.mark'), `${n} ${word}`], toggle, attributes);
  }

  // What can be clicked is replaced only when it changes, or a click would be lost between two draws.
  function update(element, ...children) {
    const fresh = fill(element.cloneNode(), children);
    if (!fresh.isEqualNode(element)) refill(element, [...fresh.childNodes]);
  }

  function draw() {
    stale = false;
    const numbers = [run.format, count(run.tasks.length, 'task'), duration(elapsed(run)), tokens(run.tokens), when(run.startedAt)];
    update(summary, badge(run.status), trouble && h('span.bad', ` ${trouble.message} Trying again…`));
    update(facts, h('code', runId), numbers.map((fact) => fact && h('span', fact)));
    update(
      actions,
      run.status === 'running' && button('Cancel', () => act('cancel', {}), { id: 'cancel' }),
      !['running', 'success'].includes(run.status) && button('Resume', () => resume(), { id: 'resume', class: 'primary', title: 'Run what has not succeeded' }),
    );
    update(tallies, Object.entries(tallyWords).map(tally));
    view.draw({ tasks: run.tasks, selected, matches });
    side.show(selected);
  }

  const views = [{ id: 'graph', label: 'Graph', view: graph }, { id: 'timeline', label: 'Timeline', view: timeline }];
  const switcher = tabs('View', views, params.view, (choice) => {
    ({ view } = choice);
    remember({ view: view === graph ? '' : choice.id });
    fill(canvas, view.element);
    if (canvas.isConnected) select(selected);
  });
  fill(
    main,
    h(
      'div.run',
      h('div.heading', h('div', h('div.title', h('h1', run.name || 'Unnamed'), summary), facts), actions),
      h('div.split', h('div.pane', h('div.toolbar', switcher, tallies, filter), canvas), side.element),
    ),
  );
  select(selected);

  const press = (selector) => () => main.querySelector(selector)?.click();
  bindKeys(
    {
      j: () => step(1),
      k: () => step(-1),
      x: () => step(1, (task) => task.status === 'failure'),
      g: press('[data-tab=graph]'),
      t: press('[data-tab=timeline]'),
      e: press('#edit'),
      '+': () => graph.zoom(1.25),
      '=': () => graph.zoom(1.25),
      '-': () => graph.zoom(0.8),
      0: graph.fit,
      Escape: () => goTo(undefined),
      ...Object.fromEntries([1, 2, 3, 4, 5].map((n) => [n, press(`.inspector [role=tab]:nth-child(${n})`)])),
    },
    signal,
  );

  // Events only mark the page as stale, so that a burst of them costs one draw.
  function tick() {
    if ((stale || run.status === 'running') && !document.hidden) draw();
  }
  const clock = setInterval(tick, Math.max(redrawMs, run.tasks.length / 2));
  signal.addEventListener('abort', () => clearInterval(clock));
  follow(run, (error) => ([trouble, stale] = [error, true]), signal);
}
