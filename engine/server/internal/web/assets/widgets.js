import { h } from './dom.js';
import { ago } from './format.js';

/** A status as a shape and a colour, named for those who see neither. */
export const mark = (status) => h('span.mark', { 'data-status': status, role: 'img', 'aria-label': status });

export const badge = (status) => h('span.badge', { 'data-status': status }, h('span.mark'), status);

export const when = (time) => time && h('time', { datetime: time, title: new Date(time).toLocaleString() }, ago(time));

export const button = (label, onclick, attributes) => h('button', { type: 'button', onclick, ...attributes }, label);

export const filterBox = (label, value, oninput) =>
  h('input.filter', { type: 'search', placeholder: `${label}  /`, 'aria-label': label, value, oninput });

export const nothing = (text) => h('p.nothing', text);

export const empty = (title, ...rest) => h('div.empty', h('h2', title), rest);

export const loading = () => h('div.empty.loading', { role: 'status' }, 'Loading…');

export const failed = (error, retry, title = 'This could not be loaded') =>
  h('div.empty', { role: 'alert' }, h('h2', title), h('p', error.message), button('Try again', retry));

export const section = (title, ...content) => h('section.part', h('h3', title), content);

export function toast(text) {
  const note = h('p', text);
  document.getElementById('toast').replaceChildren(note);
  setTimeout(() => note.remove(), 5000);
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast('Copied');
  } catch {
    toast('The browser refused to copy. It allows that only on HTTPS and localhost.');
  }
}

/** Shows a dialog, and resolves to the value of the button that closed it, or "" for Escape. */
export function modal(title, ...content) {
  const dialog = h('dialog', { 'aria-label': title }, h('form', { method: 'dialog' }, h('h2', title), content));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** A row of tabs, from [{id, label, count}]. It calls choose for the first choice too. */
export function tabs(label, choices, chosen, choose) {
  const buttons = choices.map((choice, i) =>
    button([choice.label, choice.count > 0 && h('span.count', `${choice.count}`)], () => select(i), { role: 'tab', 'data-tab': choice.id }),
  );
  let current;
  function select(index) {
    current = index;
    buttons.forEach((tab, i) => Object.assign(tab, { ariaSelected: i === index, tabIndex: i === index ? 0 : -1 }));
    choose(choices[index]);
  }
  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    select((current + step + choices.length) % choices.length);
    buttons[current].focus();
  }
  select(Math.max(0, choices.findIndex((choice) => choice.id === chosen)));
  return h('div.tabs', { role: 'tablist', 'aria-label': label, onkeydown }, buttons);
}
