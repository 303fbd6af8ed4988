const split = (granularity, text) => [...new Intl.Segmenter('en', { granularity }).segment(text)];

module.exports = () => ({
  graphemes: split('grapheme', 'e\u0301👨‍👩‍👧🇳🇴\r\n').map((s) => [s.index, s.segment]),
  words: split('word', "It's 3.5 km, isn't it?  Yes 🎉").map((s) => `${s.segment}${s.isWordLike ? '*' : ''}`),
  sentences: split('sentence', 'One. Two? Three!').map((s) => s.segment),
  containing: new Intl.Segmenter().segment('a😀b').containing(2),
});
