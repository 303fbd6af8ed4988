// fails: denied is blocked
return process.kill(process.pid, 0);
