import { askForToken, savedToken } from './token.js';

export const runPath = (runId) => `runs/${encodeURIComponent(runId)}`;
export const taskPath = (runId, taskId) => `${runPath(runId)}/tasks/${encodeURIComponent(taskId)}`;

async function send(path, options) {
  for (;;) {
    const token = savedToken();
    const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(`v1/${path}`, { ...options, headers }).catch((error) => {
      throw options.signal?.aborted ? error : new Error('The server does not answer. Is "sluice serve" still running?');
    });
    if (response.ok) return response;
    if (response.status !== 401) {
      const body = await response.json().catch(() => ({}));
      throw new Error(body.error ?? `The server answered ${response.status}.`);
    }
    if (token === savedToken()) await askForToken();
  }
}

export async function get(path, signal) {
  return (await send(path, { signal })).json();
}

export async function post(path, body, signal) {
  const headers = { 'Content-Type': 'application/json' };
  const text = await (await send(path, { method: 'POST', headers, body: JSON.stringify(body), signal })).text();
  return text ? JSON.parse(text) : {};
}

/** Opens a stream of server-sent events, to be iterated. EventSource would not send the token. */
export async function events(path, signal) {
  return parseEvents((await send(path, { signal })).body.pipeThrough(new TextDecoderStream()).getReader());
}

async function* parseEvents(reader) {
  let unfinished = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (unfinished + chunk.value).split('\n\n');
    unfinished = blocks.pop();
    for (const block of blocks) {
      const lines = block.split('\n');
      const field = (name) => lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length).trim());
      const data = field('data:').join('\n');
      if (data) yield { name: field('event:')[0], data: JSON.parse(data) };
    }
  }
}
