// The messages of failed assertions. Node 20 compares two values line by line at
// the same position, once their common end is set aside, and so does this.

const mostLines = 50;
const isObject = (value) => typeof value === 'object' && value !== null;
const clipped = (text, most) => (text.length > most ? `${text.slice(0, most - 3)}...` : text);
const shortened = (lines) => (lines.length > mostLines ? [...lines.slice(0, 46), '...'] : lines).join('\n');

function show(value) {
  return require('internal/inspect').inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    showHidden: false,
    showProxy: false,
    sorted: true,
    getters: true,
  });
}

// withoutStack copies an error, since two stacks always differ and would bury the rest.
function withoutStack(error) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  Object.defineProperty(copy, 'message', { value: error.message });
  if (Object.hasOwn(error, 'cause')) {
    Object.defineProperty(copy, 'cause', { value: error.cause instanceof Error ? withoutStack(error.cause) : error.cause });
  }
  return copy;
}

// A Diff gathers the lines to print.
class Diff {
  lines = [];
  removed = [];
  printed = 0;
  hasSkipped = false;

  keep(lines) {
    for (const line of lines) this.lines.push(`  ${line}`);
  }

  // keepEnds prints only so many lines from each end, where that saves room.
  keepEnds(lines, first, last, longest) {
    if (lines.length <= longest) {
      this.keep(lines);
      return;
    }
    this.keep(lines.slice(0, first));
    this.lines.push('...');
    this.keep(lines.slice(-last));
    this.hasSkipped = true;
  }

  flush() {
    this.lines.push(...this.removed.splice(0));
  }

  // compare returns false if it gave up because there is too much to show.
  compare(ours, theirs) {
    const count = Math.max(ours.length, theirs.length);
    let run = [];
    for (let i = 0; i < count; i++) {
      const [a, b] = [ours[i], theirs[i]];
      if (a !== undefined && b !== undefined && (a === b || a === `${b},` || `${a},` === b)) {
        this.flush();
        if (run.push(a.length > b.length ? a : b) <= 2) {
          this.keep(run.slice(-1));
          this.printed++;
        }
      } else {
        this.keepEnds(run.slice(2), 0, 2, 3);
        this.printed += (run.length > 5 ? 2 : run.slice(2).length) + Number(a !== undefined) + Number(b !== undefined);
        run = [];
        if (a !== undefined) this.lines.push(`+ ${a}`);
        if (b !== undefined) this.removed.push(`- ${b}`);
      }
      if (this.printed > mostLines && i < count - 2) {
        this.lines.push('...', ...this.removed, '...');
        this.hasSkipped = true;
        return false;
      }
    }
    this.flush();
    return true;
  }
}

function difference(actual, expected, operator, customHeading) {
  const isByReference = operator === 'strictEqual' && Object(actual) === actual && Object(expected) === expected && typeof actual === typeof expected;
  const heading = customHeading ?? (isByReference
    ? 'Expected "actual" to be reference-equal to "expected":'
    : `Expected values to be strictly ${operator === 'strictEqual' ? 'equal' : 'deep-equal'}:`);
  const [a, b] = [show(actual), show(expected)];
  const [ours, theirs] = [a.split('\n'), b.split('\n')];
  if (a === b) return `Values have same structure but are not reference-equal:\n\n${shortened(ours)}\n`;

  let pointer = '';
  if (ours.length === 1 && theirs.length === 1) {
    const length = a.length + b.length;
    if (length <= 12 && !isObject(actual) && !isObject(expected) && (actual !== 0 || expected !== 0)) return `${heading}\n\n${a} !== ${b}\n`;
    let column = 0;
    while (a[column] === b[column]) column++;
    if (length > 12 && length < 80 && column > 2 && !isByReference) pointer = `\n  ${' '.repeat(column)}^`;
  }

  const commonEnd = [];
  while (ours.length > 0 && ours.at(-1) === theirs.at(-1)) {
    commonEnd.push(ours.pop());
    theirs.pop();
  }
  const diff = new Diff();
  if (diff.compare(ours, theirs)) diff.keepEnds(commonEnd.reverse(), 1, 3, 4);
  return `${heading}\n+ actual - expected${diff.hasSkipped ? ' ... Lines skipped' : ''}\n\n${diff.lines.join('\n')}${pointer}`;
}

function sameness(actual, operator) {
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === 'notStrictEqual') {
    heading = Object(actual) === actual ? 'Expected "actual" not to be reference-equal to "expected":' : 'Expected "actual" to be strictly unequal to:';
  }
  const lines = show(actual).split('\n');
  if (lines.length > 1) return `${heading}\n\n${shortened(lines)}\n`;
  return `${heading}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
}

exports.explain = (actual, expected, operator, message) => {
  const hasMessage = message !== undefined && message !== null;
  const hasDiff = operator === 'strictEqual' || operator === 'deepStrictEqual';
  if (hasMessage && !hasDiff) return String(message);
  if (actual instanceof Error && expected instanceof Error) [actual, expected] = [withoutStack(actual), withoutStack(expected)];
  if (hasDiff) return difference(actual, expected, operator, message || undefined);
  if (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual') return sameness(actual, operator);

  const [a, b] = [show(actual), show(expected)];
  if (operator === 'notDeepEqual' && a === b) return clipped(`Expected "actual" not to be loosely deep-equal to:\n\n${a}`, 1024);
  const both = (relation) => `${clipped(a, 512)}${relation}${clipped(b, 512)}`;
  if (operator === 'deepEqual') return `Expected values to be loosely deep-equal:\n\n${both('\n\nshould loosely deep-equal\n\n')}`;
  if (operator === 'notDeepEqual') return `Expected values not to be loosely deep-equal:\n\n${both('\n\nshould not loosely deep-equal\n\n')}`;
  return both(` ${operator} `);
};
