// The drawing of console.table.

const { inspect, width } = require('internal/inspect');
const { kindOf, peek } = require('internal/reflect');

const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

function cell(value) {
  const isBulky = typeof value === 'object' && value !== null && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isBulky ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

// A column is its heading and its cells, with holes where a row has none.
function iterationColumns(items, isPairs) {
  const index = ['(iteration index)', items.map((_, i) => `${i}`)];
  if (!isPairs) return [index, ['Values', items.map(cell)]];
  return [index, ['Key', items.map((pair) => cell(pair[0]))], ['Values', items.map((pair) => cell(pair[1]))]];
}

function recordColumns(data, wanted) {
  const rows = Object.keys(data);
  const named = Object.create(null);
  const values = [];
  rows.forEach((row, i) => {
    const record = data[row];
    if (wanted === undefined && !isObject(record)) {
      values[i] = cell(record);
      return;
    }
    for (const key of wanted ?? Object.keys(record)) {
      named[key] ??= [];
      if (isObject(record) && Object.hasOwn(record, key)) named[key][i] = cell(record[key]);
    }
  });
  return [['(index)', rows], ...Object.entries(named), ...(values.length > 0 ? [['Values', values]] : [])];
}

function columnsOf(data, wanted) {
  const kind = kindOf(data);
  if (kind === 'Map' || kind === 'Set') return iterationColumns([...data], kind === 'Map');
  if (kind !== 'Map Iterator' && kind !== 'Set Iterator') return recordColumns(data, wanted);
  const [isPairs, items] = peek(data);
  return iterationColumns(items, isPairs && kind === 'Map Iterator');
}

exports.draw = (data, wanted) => {
  const columns = columnsOf(data, wanted);
  const widths = columns.map(([heading, cells]) => cells.reduce((most, text) => Math.max(most, width(text)), width(heading)));
  const rule = (left, middle, right) => left + widths.map((size) => '─'.repeat(size + 2)).join(middle) + right;
  const line = (texts) => `│ ${texts.map((text, i) => text + ' '.repeat(widths[i] - width(text))).join(' │ ')} │`;
  return [
    rule('┌', '┬', '┐'),
    line(columns.map(([heading]) => heading)),
    rule('├', '┼', '┤'),
    ...columns[0][1].map((_, row) => line(columns.map(([, cells]) => cells[row] ?? ''))),
    rule('└', '┴', '┘'),
  ].join('\n');
};
