// flags: --allow-read .config
// oracle: none
return require("fs").readFileSync(".config/key.txt", "utf8");
