// flags: --memory 64MiB
// fails: memory
const kept = [];
while (kept.length < 1024) kept.push(Buffer.alloc(1 << 20, 1));
return kept.length;
