exports.items = [];
