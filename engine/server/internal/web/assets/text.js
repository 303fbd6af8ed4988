// Texts and lists of any size: a part is shown, and the rest on request.
import { fill, h } from './dom.js';
import { bytes } from './format.js';
import { highlight } from './highlight.js';
import { button, copy } from './widgets.js';

const charactersAtOnce = 50_000;
const itemsAtOnce = 200;

export const clip = (text, length = 5000) => (text.length > length ? `${text.slice(0, length)}… (${text.length - length} more characters)` : text);

function download(blob) {
  const href = URL.createObjectURL(blob);
  h('a', { href, download: 'output.txt' }).click();
  URL.revokeObjectURL(href);
}

function isJSON(text) {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

export function textView(text, title) {
  const blob = new Blob([text], { type: 'text/plain' });
  const pre = h('pre');
  const more = button('', showMore, { class: 'more' });
  let shown = 0;
  function showMore() {
    let end = Math.min(text.length, shown + charactersAtOnce);
    if (text.codePointAt(end - 1) > 0xffff) end++; // not between the halves of a character
    pre.append(text.slice(shown, end));
    shown = end;
    more.hidden = shown === text.length;
    more.textContent = `Show more (${Math.floor((100 * shown) / text.length)}% shown)`;
  }
  showMore();
  if (more.hidden && isJSON(text)) fill(pre, highlight(text, 'json'));
  const tools = [button('Copy', () => copy(text), { class: 'quiet' }), button('Download', () => download(blob), { class: 'quiet' })];
  return h('figure.text', h('figcaption', h('b', title), h('span.dim', bytes(blob.size)), tools), pre, more);
}

export function longList(selector, items, draw, atOnce = itemsAtOnce) {
  const list = h(selector);
  const more = button('', showMore, { class: 'more' });
  function showMore() {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + atOnce).map(draw));
    more.hidden = list.childElementCount === items.length;
    more.textContent = `Show more (${items.length - list.childElementCount} left)`;
  }
  showMore();
  return [list, more];
}
