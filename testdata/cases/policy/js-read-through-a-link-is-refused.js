// fails: denied --allow-read
return require("fs").readFileSync("link-out/secret.txt", "utf8");
