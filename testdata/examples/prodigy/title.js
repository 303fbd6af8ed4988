const fs = require("fs");
const path = require("path");

// A note that has a title needs none, and any other gets one from its name.
module.exports = ({ prodigy }) => {
  if (fs.readFileSync(prodigy.item, "utf8").startsWith("#")) return { $skip: true };
  const words = path.basename(prodigy.item, ".md").replaceAll("-", " ");
  return words[0].toUpperCase() + words.slice(1);
};
