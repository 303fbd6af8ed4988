// flags: --allow-env CASE_SECRET
// oracle: none
return ["HOME", "TZ", "LANG", "CASE_SECRET", "PATH"].filter((name) => process.env[name]).join(" ");
