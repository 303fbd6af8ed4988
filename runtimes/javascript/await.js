// Unlike then, await cannot be changed by a script.
(async function (value, next, fail) {
  try {
    next(await value);
  } catch (error) {
    fail(error);
  }
});
