const seen = [];
if (/(y+)-(M+)/.test('on yyyy-MM!')) seen.push(RegExp.$1, RegExp.$2, RegExp.$3, RegExp.leftContext);
'a1'.match(/(\d)/);
seen.push(RegExp.$1, RegExp.lastMatch, 'a-b'.replace(/-/g, '+'));
return seen;
