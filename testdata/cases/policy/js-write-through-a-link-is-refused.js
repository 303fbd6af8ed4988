// flags: --allow-write .
// fails: denied --allow-write
const fs = require("fs");
fs.writeFileSync("link-out/a.txt", "written");
return fs.readFileSync("link-out/a.txt", "utf8");
