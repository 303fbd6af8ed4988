const punycode = require('punycode');

const failure = (text) => { try { return punycode.decode(text); } catch (e) { return `${e}`; } };
return {
  words: ['', 'abc', 'mañana', 'ドメイン名例', 'Почему-нет', '😀a😀'].map((word) => [punycode.encode(word), punycode.decode(punycode.encode(word))]),
  domains: ['bücher.example', 'jörg@münchen。example'].map((name) => [punycode.toASCII(name), punycode.toUnicode(punycode.toASCII(name))]),
  points: [punycode.ucs2.decode('a😀\ud800'), punycode.ucs2.encode([97, 0x1f600])],
  bad: ['é-a', 'a-9', 'a-!', '99999999999'].map(failure),
};
