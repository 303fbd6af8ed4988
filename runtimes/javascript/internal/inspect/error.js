// The shape of an error: its stack, and then what the stack does not tell.

// withClass brings in the name of a subclass that has not named its errors.
function withClass(stack, error, identity) {
  const name = String(error.name ?? 'Error');
  const isHeading = name.endsWith('Error') && stack.startsWith(name) && ':\n'.includes(stack.charAt(name.length));
  const label = identity.label(name);
  if (label === name || (!isHeading && identity.className !== null)) return stack;
  return stack.replace(name, () => (label.includes(name) ? label : `${label} [${name}]`));
}

function shapeOf(printer, error, identity) {
  const stack = error.stack ? String(error.stack) : Error.prototype.toString.call(error);
  const isTold = (key) => (key === 'name' || key === 'message' || key === 'stack') && stack.includes(error[key]);
  const keys = printer.keysOf(error).filter((key) => printer.options.showHidden || !isTold(key));
  if ('cause' in error && !keys.includes('cause')) keys.push('cause');
  if (Array.isArray(error.errors) && !keys.includes('errors')) keys.push('errors');
  const text = withClass(stack, error, identity);
  const head = text.includes('\n    at ') ? text : `[${text}]`;
  return { head: head.replaceAll('\n', printer.newline()), keys };
}

module.exports = { shapeOf };
