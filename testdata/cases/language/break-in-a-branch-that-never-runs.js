function walk(rows) {
  const seen = [];
  for (const row of rows) {
    if (false) {
      seen.push('debugging');
      try {
        if (row > 1) break;
      } finally {
        seen.push('checked');
      }
    }
    seen.push(row);
  }
  for (const row of rows) {
    const next = row + 1;
    if (false && next > 2) break;
    seen.push(next);
  }
  return seen;
}
return walk([1, 2, 3]).join();
