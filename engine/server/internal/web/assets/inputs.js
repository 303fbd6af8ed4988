import { fill, h } from './dom.js';
import { button } from './widgets.js';

/** Edits, in place, the texts that a lambda gets as the outputs of upstream tasks. */
export function inputsEditor(texts, changed) {
  const element = h('div.body');

  function alter(change) {
    change();
    draw();
    element.lastChild.focus();
    changed();
  }

  function field(text, i) {
    function oninput(event) {
      texts[i] = event.target.value;
      changed();
    }
    const remove = button('Remove', () => alter(() => texts.splice(i, 1)), { class: 'quiet' });
    return h('figure.text', h('figcaption', h('code', `tasks[${i}].workerOutput`), h('span.dim'), remove), h('textarea', { 'aria-label': `Input ${i}`, rows: 3, spellcheck: 'false', oninput }, text));
  }

  const draw = () => fill(element, texts.map(field), button('Add an input', () => alter(() => texts.push(''))));
  return draw();
}
