const fs = require('fs');
const path = require('path');

// Models wrap their JSON in prose and a code fence.
module.exports = function () {
  const reply = fs.readFileSync(path.join(__dirname, 'reply.md'), 'utf8');
  const orders = JSON.parse(reply.match(/```json([\s\S]*?)```/)[1]);
  console.log(`found ${orders.length} orders`);
  return orders;
};
