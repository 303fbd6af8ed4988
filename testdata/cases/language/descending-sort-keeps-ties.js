const rows = [...'abcde'].map((name, i) => ({ name, score: i % 2 }));
const names = (sorted) => sorted.map((row) => row.name).join('');
const direction = -1;
return [names(rows.toSorted((a, b) => -(a.score - b.score))), names(rows.sort((a, b) => direction * (a.score - b.score)))];
