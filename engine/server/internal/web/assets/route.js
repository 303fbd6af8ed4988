// All that a link can say is in the hash, which never reaches a server: #/PATH?NAME=VALUE.

export function currentRoute() {
  const [, path, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash);
  return { path, params: Object.fromEntries(new URLSearchParams(query)) };
}

export function link(path, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value)).toString();
  return `#/${path}${query && '?'}${query}`;
}

export const runLink = (runId, params) => link(`runs/${encodeURIComponent(runId)}`, params);

/** Notes a change of view in the address, without loading the page again or adding to the history. */
export function remember(changes) {
  const { path, params } = currentRoute();
  history.replaceState(null, '', link(path, { ...params, ...changes }));
}
