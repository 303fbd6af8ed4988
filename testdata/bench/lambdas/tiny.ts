export default (input: { tasks: { transformerOutput: string }[] }): string => String(Number(input.tasks[0].transformerOutput) + 1);
