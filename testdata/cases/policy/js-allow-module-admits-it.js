// flags: --allow-module left-pad
// oracle: none
return require("left-pad")("7", 3);
