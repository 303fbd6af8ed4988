// flags: --allow-shell --allow-module child_process
// fails: denied Module "child_process" is blocked
return Object.keys(require("child_process"));
