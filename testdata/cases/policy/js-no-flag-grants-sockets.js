// flags: --allow-shell --allow-module net
// fails: denied Module "net" is blocked
return Object.keys(require("net"));
