// fails: denied --allow-read
return require("fs").readFileSync("../outside/secret.txt", "utf8");
