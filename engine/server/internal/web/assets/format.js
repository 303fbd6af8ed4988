export function duration(ms) {
  if (ms == null) return '';
  if (ms === 0) return '0';
  if (ms < 1) return `${Math.round(ms * 1000)} µs`;
  if (ms < 999.5) return `${Number(ms.toPrecision(3))} ms`;
  if (ms < 60_000) return `${Number((ms / 1000).toPrecision(3))} s`;
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 60) return `${minutes} min ${Math.floor(ms / 1000) % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The milliseconds that a run or a task took, or has taken so far. */
export function elapsed({ status, startedAt, durationMs }) {
  if (status === 'running' && startedAt) return Math.max(0, Date.now() - Date.parse(startedAt));
  return durationMs || undefined;
}

/** Parses a time to milliseconds, and keeps the fraction that Date drops: many tasks take less than one. */
export function instant(time) {
  return Date.parse(time) + Number(`0.${/\.\d{3}(\d+)/.exec(time)?.[1] ?? 0}`);
}

export function ago(time) {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });
}

export function bytes(size) {
  if (size < 1024) return `${size} B`;
  return size < 1024 ** 2 ? `${(size / 1024).toFixed(1)} KiB` : `${(size / 1024 ** 2).toFixed(1)} MiB`;
}

export const count = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

export const tokens = (used) => (used?.input || used?.output ? count(used.input + used.output, 'token') : '');

/** What a task's box and row say beside its name. */
export function taskNote(task) {
  if (task.pinned) return 'pinned';
  if (task.cached) return 'cached';
  return duration(elapsed(task)) || task.status;
}
