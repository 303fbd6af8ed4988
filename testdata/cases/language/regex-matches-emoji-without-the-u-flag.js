const text = 'ok😀 done📌';
const pair = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;
return [
  text.replace(pair, ''),
  text.match(/\w😀/)[0],
  text.split(new RegExp(['😀', '📌'].join('|'))),
  text.match(new RegExp(`\\w(?:${pair.source})`, 'g')),
  /e(📌)/d.exec(text).indices[1],
  text.match(/(😀).*(📌)/).slice(1),
  text.match(/[^\ud800-\udbff][\ud800-\udbff][^\ud800-\udbff]/g),
  pair.source,
  String(pair),
];
