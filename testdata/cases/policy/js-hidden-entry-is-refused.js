// flags: --allow-read .
// fails: denied --allow-read
return require("fs").readFileSync(".env", "utf8");
