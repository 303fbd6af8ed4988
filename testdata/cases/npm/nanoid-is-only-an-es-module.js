// Node answered this as an .mjs file.
// oracle: none
const { nanoid, customRandom } = await import('nanoid');
const { customAlphabet } = await import('nanoid/non-secure');

const counting = customRandom('abcdefgh', 10, (size) => Uint8Array.from({ length: size }, (_, i) => i));
return [/^[\w-]{21}$/.test(nanoid()), nanoid() === nanoid(), counting(), customAlphabet('x', 3)()];
