const { finished, isStream, isWebWritable } = require('internal/stream/finished');

const isOptions = (value) => typeof value === 'object' && value !== null && !isStream(value) && !isWebWritable(value)
  && !value.readable && !value[Symbol.iterator] && !value[Symbol.asyncIterator];

exports.pipeline = (...stages) => new Promise((resolve, reject) => {
  const options = isOptions(stages.at(-1)) ? stages.pop() : {};
  require('internal/stream/pipeline').start(stages, options, (error, value) => (error ? reject(error) : resolve(value)));
});

exports.finished = (stream, options) => new Promise((resolve, reject) => {
  const stopWatching = finished(stream, options, (error) => {
    if (options?.cleanup) stopWatching();
    if (error) reject(error);
    else resolve();
  });
});
