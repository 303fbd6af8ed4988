import { fill, h } from './dom.js';
import { numberedLines } from './highlight.js';

/** A textarea with clear text over a coloured copy, so that undo, selection and input methods are the browser's own. */
export function editor(script, changed) {
  const copy = h('div', { 'aria-hidden': 'true' });
  const input = h('textarea', { 'aria-label': 'Script. Escape and then Tab leaves it.', spellcheck: 'false', autocapitalize: 'off', wrap: 'off', oninput, onkeydown });
  let leaving = false;

  const paint = (errorLine) => fill(copy, numberedLines(script, errorLine));

  function load() {
    input.value = script.source;
    paint();
  }

  function oninput() {
    script.source = input.value;
    paint();
    changed();
  }

  function insert(event, text) {
    event.preventDefault();
    document.execCommand('insertText', false, text); // the one way that undo remembers
  }

  function onkeydown(event) {
    const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
    const unit = script.language === 'python' ? '    ' : '  ';
    if (plain && event.key === 'Tab' && !leaving && input.selectionStart === input.selectionEnd) insert(event, unit);
    if (plain && event.key === 'Enter') {
      const line = input.value.slice(0, input.selectionStart).split('\n').at(-1);
      insert(event, `\n${/^\s*/.exec(line)[0]}${/[{[(:]$/.test(line) ? unit : ''}`);
    }
    leaving = event.key === 'Escape';
  }

  load();
  return { element: h('div.editor', h('div', copy, input)), load, markLine: paint };
}
