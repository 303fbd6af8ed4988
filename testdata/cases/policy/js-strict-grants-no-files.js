// flags: --policy strict
// fails: denied --allow-read
return require("fs").readFileSync("notes.txt", "utf8");
