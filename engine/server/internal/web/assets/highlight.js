// Colours code by its tokens alone. A wrong guess costs a colour, never a character.
import { h } from './dom.js';

const longestColoured = 100_000;
const quoted = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source;
const words = (list) => `\\b(?:${list.replaceAll(' ', '|')})\\b`;
const shared = 'as async await break class continue else finally for from if import in return try while yield';

function grammar(kinds) {
  const all = { ...kinds, number: /\b\d[\w.]*/.source };
  return new RegExp(Object.entries(all).map(([kind, pattern]) => `(?<${kind}>${pattern})`).join('|'), 'g');
}

const call = /\b[A-Za-z_]\w*(?=\()/.source;
const javascript = grammar({
  comment: /\/\/.*|\/\*[^]*?\*\//.source,
  string: `${quoted}|${/`(?:\\[^]|[^`\\])*`/.source}`,
  keyword: words(`${shared} case catch const default export extends false function interface let new null of switch this throw true type typeof undefined var`),
  call,
});
const grammars = {
  javascript,
  typescript: javascript,
  python: grammar({
    comment: '#.*',
    string: `"""[^]*?"""|'''[^]*?'''|${quoted}`,
    keyword: words(`${shared} False None True and assert def elif except is lambda not or pass raise with`),
    call,
  }),
  json: grammar({ key: `(?:${quoted})(?=\\s*:)`, string: quoted, keyword: words('true false null') }),
};

function* tokensOf(source, language) {
  let end = 0;
  if (Object.hasOwn(grammars, language) && source.length <= longestColoured) {
    for (const match of source.matchAll(grammars[language])) {
      yield { text: source.slice(end, match.index) };
      yield { text: match[0], kind: Object.keys(match.groups).find((kind) => match.groups[kind]) };
      end = match.index + match[0].length;
    }
  }
  yield { text: source.slice(end) };
}

const paint = (text, kind) => (kind ? h(`span.t-${kind}`, text) : text);

export const highlight = (source, language) => [...tokensOf(source, language)].map(({ text, kind }) => paint(text, kind));

/** The source as an element for each line, numbered from first, with the line of an error marked. */
export function numberedLines({ source, language }, errorLine, first = 1) {
  const lines = [[]];
  for (const { text, kind } of tokensOf(source, language)) {
    text.split(/\r?\n/).forEach((part, i) => {
      if (i > 0) lines.push([]);
      if (part) lines.at(-1).push(paint(part, kind));
    });
  }
  return lines.map((parts, i) => h(first + i === errorLine ? 'div.line.wrong' : 'div.line', { 'data-number': first + i }, parts));
}

/** The line of an error, unless it lies in another file than the script. */
export const lineIn = (script, error) => (error?.file && error.file !== script.name ? undefined : error?.line);

/** A script with a caret under the place of its error: all of it, or the lines around that place. */
export function sourceView(script, error, around = Infinity, first = 1) {
  const line = lineIn(script, error);
  const lines = numberedLines({ ...script, source: (script.source ?? '').trimEnd() }, line, first);
  const index = line - first;
  if (lines[index] && error.column) {
    const indent = [...lines[index].textContent].slice(0, error.column - 1).join('').replace(/[^\t]/gu, ' ');
    lines.splice(index + 1, 0, h('div.line.wrong.caret', { 'aria-hidden': 'true' }, `${indent}^`));
  }
  return h('div.source', { tabindex: 0 }, h('div', lines[index] ? lines.slice(Math.max(0, index - around), index + around + 2) : lines));
}
