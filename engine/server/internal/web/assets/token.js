import { h } from './dom.js';
import { modal } from './widgets.js';

const key = 'sluice.token';
let asking;

export const savedToken = () => sessionStorage.getItem(key);

/** Resolves once a token is saved. Requests that are refused together share one question. */
export function askForToken() {
  asking ??= ask().finally(() => (asking = undefined));
  return asking;
}

async function ask() {
  const input = h('input', { type: 'password', required: true, pattern: '[ -~]+', autocomplete: 'off', 'aria-label': 'Token' });
  const answer = await modal(
    'This server needs a token',
    h('p', 'Enter the value of its ', h('code', 'SLUICE_TOKEN'), '. It is kept until this tab closes.'),
    savedToken() && h('p.bad', { role: 'alert' }, 'The server refused that token.'),
    input,
    h('button.primary', { value: 'save' }, 'Continue'),
  );
  if (!answer) throw new Error('This server needs a token.');
  sessionStorage.setItem(key, input.value.trim());
}
