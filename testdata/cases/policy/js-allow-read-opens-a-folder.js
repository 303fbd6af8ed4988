// flags: --allow-read @OUTSIDE@
// oracle: none
return require("fs").readFileSync("link-out/secret.txt", "utf8");
