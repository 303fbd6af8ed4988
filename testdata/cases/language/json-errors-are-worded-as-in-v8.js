const texts = ['', '{', '{a:1}', '{"a":1,}', '{"a" 1}', '{"a":1,"b" 1}', '{"a":1 "b":2}', '{"a":', '[1,]', '[1 2]', '[1', '"open', '"a\nb"', '"\\x"', '"\\u12g4"', '"\\',
  '-', '01', '1.', '1e', 'tru', 'nul!', '{} x', undefined, {}, '```json\n{"key": "value"}\n```', '{"é": [1, 2, 3, 4], "b": oops, "c": 1234567890}', '[1, 2, 3, 4, 5, 6, 7, 8, x]'];
return texts.map((text) => { try { return JSON.parse(text); } catch (error) { return error.message; } });
