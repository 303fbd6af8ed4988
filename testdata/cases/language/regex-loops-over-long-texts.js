function count(text) {
  const word = /w(or)d/g;
  let last;
  for (let match; (match = word.exec(text)); ) last = match;
  return [[...text.matchAll(word)].length, last.index, last.input === text];
}
return ['é word ', 'è  word', '\ud83d word ', 'a word '].map((piece) => count(piece.repeat(700)));
