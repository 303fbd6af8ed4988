// Punycode (RFC 3492). After the ASCII characters comes a number for each other
// one, which says both what it is and where to insert it.

const digits = 'abcdefghijklmnopqrstuvwxyz0123456789';
const base = digits.length;
const firstExtended = 0x80;
const firstBias = 72;
const largest = 2 ** 31 - 1;

const codePoints = (text) => Array.from(text, (character) => character.codePointAt(0));
const fromCodePoints = (points) => points.map((point) => String.fromCodePoint(point)).join('');

// threshold is the least digit that does not end a number, at a position in it.
const threshold = (position, bias) => Math.min(Math.max(base * (position + 1) - bias, 1), 26);

function nextBias(number, length, isFirst) {
  let scaled = Math.floor(number / (isFirst ? 700 : 2));
  scaled += Math.floor(scaled / length);
  let bias = 0;
  for (; scaled > 455; bias += base) scaled = Math.floor(scaled / (base - 1));
  return bias + Math.floor((base * scaled) / (scaled + 38));
}

function checkSize(number) {
  if (number > largest) throw new RangeError('Overflow: input needs wider integers to process');
}

function writeNumber(number, bias) {
  checkSize(number);
  let text = '';
  for (let rest = number, position = 0; ; position++) {
    const least = threshold(position, bias);
    if (rest < least) return text + digits[rest];
    text += digits[least + ((rest - least) % (base - least))];
    rest = Math.floor((rest - least) / (base - least));
  }
}

function encode(text) {
  const points = codePoints(text);
  const ascii = points.filter((point) => point < firstExtended);
  const extended = [...new Set(points)].filter((point) => point >= firstExtended).sort((a, b) => a - b);
  let out = ascii.length > 0 ? `${fromCodePoints(ascii)}-` : '';
  let placed = ascii.length;
  let current = firstExtended;
  let bias = firstBias;
  let skipped = 0;
  for (const next of extended) {
    skipped += (next - current) * (placed + 1);
    for (const point of points) {
      if (point < next) skipped++;
      if (point !== next) continue;
      out += writeNumber(skipped, bias);
      bias = nextBias(skipped, placed + 1, placed === ascii.length);
      skipped = 0;
      placed++;
    }
    skipped++;
    current = next + 1;
  }
  return out;
}

function decode(text) {
  const asciiLength = Math.max(text.lastIndexOf('-'), 0);
  const points = codePoints(text.slice(0, asciiLength));
  if (points.some((point) => point >= firstExtended)) throw new RangeError('Illegal input >= 0x80 (not a basic code point)');
  let at = asciiLength > 0 ? asciiLength + 1 : 0;
  let bias = firstBias;

  function readNumber() {
    for (let number = 0, weight = 1, position = 0; ; position++) {
      const digit = at < text.length ? digits.indexOf(text[at++].toLowerCase()) : -1;
      if (digit < 0) throw new RangeError('Invalid input');
      number += digit * weight;
      checkSize(number);
      const least = threshold(position, bias);
      if (digit < least) return number;
      weight *= base - least;
    }
  }

  for (let point = firstExtended, place = 0; at < text.length;) {
    const number = readNumber();
    const slots = points.length + 1;
    bias = nextBias(number, slots, points.length === asciiLength);
    point += Math.floor((place + number) / slots);
    place = (place + number) % slots;
    points.splice(place++, 0, point);
  }
  return fromCodePoints(points);
}

// eachLabel converts the labels of a domain, or of the domain in an email address.
function eachLabel(address, convert) {
  const start = address.indexOf('@') + 1;
  return address.slice(0, start) + address.slice(start).split(/[.\u3002\uff0e\uff61]/).map(convert).join('.');
}

module.exports = {
  version: '2.1.0',
  ucs2: { decode: codePoints, encode: fromCodePoints },
  decode,
  encode,
  toASCII: (address) => eachLabel(address, (label) => (/[^\0-\x7f]/.test(label) ? `xn--${encode(label)}` : label)),
  toUnicode: (address) => eachLabel(address, (label) => (label.startsWith('xn--') ? decode(label.slice(4).toLowerCase()) : label)),
};
