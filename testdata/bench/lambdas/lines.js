module.exports = (input) =>
  input.tasks[0].transformerOutput
    .split('\n')
    .map((line) => line.trim().replace(/^(\d+)\./, (_, n) => `${Number(n) + 1}.`))
    .filter((line) => !/^#{1,3} draft/i.test(line))
    .join('\n');
