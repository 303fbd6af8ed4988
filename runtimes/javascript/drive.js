// Runs a script's body, and then the entry point that it defined, if it did not return.
(async function (body, exports, findEntry, input, succeed, fail) {
  try {
    let result = await body.call(exports);
    const entry = findEntry();
    if (entry) result = await entry(input);
    succeed(result);
  } catch (error) {
    fail(error);
  }
});
