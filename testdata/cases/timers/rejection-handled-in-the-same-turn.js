const failed = Promise.reject(new Error('handled'));
await null;
const message = await failed.catch((error) => error.message);
await new Promise(setImmediate);
return message;
