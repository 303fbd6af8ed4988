// oracle: none
return require("fs").readFileSync("notes.txt", "utf8");
