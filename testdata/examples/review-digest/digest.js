const severities = ['high', 'medium', 'low'];

module.exports = ({ tasks }) =>
  tasks
    .flatMap(({ taskTitle, workerOutput }) =>
      [...workerOutput.matchAll(/^- (\w+): (.+)$/gm)].map(([, severity, finding]) => ({ severity, finding, taskTitle })),
    )
    .sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity))
    .map(({ severity, finding, taskTitle }) => `[${severity}] ${finding} (${taskTitle})`)
    .join('\n');
