// flags: --timeout 300ms
// fails: timeout Lambda execution timed out
module.exports = () => {
  for (;;);
};
