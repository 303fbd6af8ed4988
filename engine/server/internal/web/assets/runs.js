import { get } from './api.js';
import { fill, h, refill } from './dom.js';
import { duration, elapsed, tokens } from './format.js';
import { bindKeys } from './keys.js';
import { link, remember, runLink } from './route.js';
import { badge, empty, filterBox, mark, when } from './widgets.js';

const pageSize = 100;
const refreshMs = 2000;

export async function runsPage({ main, params, signal }) {
  document.title = 'Runs · sluice';
  const offset = Math.max(0, Number.parseInt(params.offset, 10) || 0);
  // One more than is shown tells whether there is another page.
  const load = () => get(`runs?limit=${pageSize + 1}&offset=${offset}`, signal);
  let runs = await load();

  const list = h('div');
  const trouble = h('span.bad', { role: 'status' });
  const filter = filterBox('Filter by name, id or status', params.filter, () => {
    remember({ filter: filter.value });
    draw();
  });
  let drawn;

  function draw() {
    const words = filter.value.toLowerCase().split(/\s+/);
    const matches = (run) => words.every((word) => `${run.name} ${run.runId} ${run.status} ${run.format}`.toLowerCase().includes(word));
    const shown = runs.slice(0, pageSize).filter(matches);
    const older = runs.length > pageSize;
    const content = h(
      'div',
      shown.length ? table(shown) : runs.length || offset ? empty('No run on this page matches') : welcome(),
      h(
        'nav.pager',
        { 'aria-label': 'More runs' },
        offset > 0 && h('a', { href: link('', { offset: Math.max(0, offset - pageSize), filter: filter.value }) }, '← Newer'),
        older && h('a', { href: link('', { offset: offset + pageSize, filter: filter.value }) }, 'Older →'),
      ),
    );
    if (!content.isEqualNode(drawn)) refill(list, (drawn = content)); // which spares a selection
  }

  async function refresh() {
    try {
      if (!document.hidden) runs = await load();
      fill(trouble);
      draw();
    } catch (error) {
      fill(trouble, error.message);
    }
    if (!signal.aborted) setTimeout(refresh, refreshMs);
  }

  function move(step) {
    const links = [...list.querySelectorAll('tbody a')];
    links[Math.max(0, links.indexOf(document.activeElement) + step)]?.focus();
  }

  fill(main, h('div.runs', h('div.heading', h('h1', 'Runs'), trouble, filter), list));
  draw();
  setTimeout(refresh, refreshMs);
  bindKeys({ j: () => move(1), k: () => move(-1) }, signal);
}

function table(runs) {
  const head = ['Status', 'Workflow', 'Format', 'Tasks', 'Tokens', 'Duration', 'Started'].map((name) => h('th', { scope: 'col' }, name));
  const row = (run) =>
    h(
      'tr',
      h('td', badge(run.status)),
      h('td', h('a', { href: runLink(run.runId) }, run.name || 'Unnamed'), h('code.dim', run.runId)),
      [run.format, taskCounts(run), tokens(run.tokens), duration(elapsed(run)), when(run.startedAt)].map((cell) => h('td.dim', cell)),
    );
  return h('table', h('thead', h('tr', head)), h('tbody', runs.map(row)));
}

function taskCounts(run) {
  const { succeeded, failed, skipped, cancelled } = run.taskCounts;
  const counts = { success: succeeded, failure: failed, skipped, cancelled };
  return Object.entries(counts).map(([status, n]) => n > 0 && h('span.tally', { title: status }, mark(status), `${n}`));
}

function welcome() {
  return empty(
    'No runs yet',
    h('p', 'Run a workflow, from the command line or through this server, and it appears here.'),
    h('pre', 'sluice run workflow.json'),
    h('a', { href: '#/playground' }, 'Or try a lambda in the playground'),
  );
}
