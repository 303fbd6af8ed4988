// fails: denied --allow-module
return require("left-pad");
