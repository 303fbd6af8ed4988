// flags: --policy rights.yaml
// oracle: none
return ["HOME", "TZ", "LANG", "CASE_SECRET", "PATH"].filter((name) => process.env[name]).join(" ");
