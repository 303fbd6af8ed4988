// fails: exception Converting circular structure to JSON
const node = {};
node.self = node;
return node;
