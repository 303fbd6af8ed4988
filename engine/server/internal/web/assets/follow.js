import { events, get, runPath } from './api.js';

const retryMs = 1000;

/** Keeps a run up to date in place until it ends, and calls changed with the trouble, if there is any. */
export async function follow(run, changed, signal) {
  const path = runPath(run.runId);
  async function reload() {
    Object.assign(run, await get(path, signal));
    changed();
  }
  while (run.status === 'running' && !signal.aborted) {
    try {
      const stream = await events(`${path}/events`, signal);
      await reload(); // with the stream open, so that no change falls between the two
      for await (const { name, data } of stream) {
        if (name !== 'task' || run.status !== 'running') break;
        const index = run.tasks.findIndex((task) => task.id === data.id);
        if (index < 0) run.tasks.push(data);
        else run.tasks[index] = data;
        changed();
      }
      await reload();
    } catch (error) {
      if (!signal.aborted) changed(error);
    }
    await new Promise((resolve) => setTimeout(resolve, retryMs));
  }
}
