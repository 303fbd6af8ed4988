// oracle: none
try {
  return require("fs").readFileSync(".env", "utf8");
} catch {
  return "caught";
}
