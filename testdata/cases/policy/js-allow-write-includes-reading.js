// flags: --policy strict --allow-write out
// oracle: none
const fs = require("fs");
fs.writeFileSync("out/a.txt", "written");
return fs.readFileSync("out/a.txt", "utf8");
