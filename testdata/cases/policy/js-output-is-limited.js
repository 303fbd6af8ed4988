// flags: --max-output 1KiB
// fails: limit
return "x".repeat(2048);
