import { fill, h } from './dom.js';
import { bindKeys, showHelp } from './keys.js';
import { playgroundPage } from './playground.js';
import { currentRoute } from './route.js';
import { runPage } from './run.js';
import { runsPage } from './runs.js';
import { empty, failed, loading } from './widgets.js';

const main = document.querySelector('main');
const root = document.documentElement;
let visit;

// A page fills main, and stops its requests, timers and keys when the signal ends.
function open(path, page) {
  if (path === '') return runsPage(page);
  if (path === 'playground') return playgroundPage(page);
  if (path.startsWith('runs/')) return runPage(decodeURIComponent(path.slice('runs/'.length)), page);
  fill(main, empty('There is no such page', h('a', { href: '#/' }, 'See the runs')));
}

async function navigate() {
  visit?.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { path, params } = currentRoute();
  document.getElementById('nav-runs').ariaCurrent = path === 'playground' ? null : 'page';
  document.getElementById('nav-playground').ariaCurrent = path === 'playground' ? 'page' : null;
  fill(main, loading()).focus();
  try {
    await open(path, { main, params, signal, reload: navigate });
  } catch (error) {
    if (!signal.aborted) fill(main, failed(error, navigate));
  }
}

function switchTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const theme = (root.dataset.theme || system) === 'dark' ? 'light' : 'dark';
  root.dataset.theme = theme === system ? '' : theme;
  localStorage.setItem('sluice.theme', root.dataset.theme);
}

root.dataset.theme = localStorage.getItem('sluice.theme') ?? '';
document.getElementById('theme').addEventListener('click', switchTheme);
document.getElementById('help').addEventListener('click', showHelp);
bindKeys({
  '?': showHelp,
  '/': () => main.querySelector('.filter')?.focus(),
  d: switchTheme,
  r: () => (location.hash = '#/'),
  p: () => (location.hash = '#/playground'),
});
addEventListener('hashchange', navigate);
navigate();
