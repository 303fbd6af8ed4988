const quoted = JSON.stringify('line "one"\n'.repeat(20_000));
return [/^"(?:[^"\\]|\\.)*"$/.test(quoted), String(new RegExp('https?://a\\/b', 'i')), new RegExp('a/\\\\/').test('a/\\/')];
