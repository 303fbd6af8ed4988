// url.resolve: RFC 3986 section 5.2, except that the base may itself be relative.
const { needsSlashes } = require('internal/url/legacy');

// A relative path keeps the ".." that climb out of it.
function removeDots(path) {
  const rooted = path.startsWith('/');
  const segments = path.split('/').slice(rooted ? 1 : 0);
  const kept = [];
  for (const segment of segments) {
    if (segment === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (segment === '..' ? !rooted : segment !== '.') kept.push(segment);
  }
  if (/\/\.\.?$/.test(path) && kept.at(-1) !== '') kept.push('');
  return (rooted ? '/' : '') + kept.join('/') || null;
}

function mergePaths(base, path) {
  if (path.startsWith('/')) return path;
  const folder = base.pathname?.slice(0, base.pathname.lastIndexOf('/') + 1) ?? '';
  return (folder || (base.host ? '/' : '')) + path;
}

function withRoot(url) {
  if (needsSlashes(url.protocol) && !url.pathname?.startsWith('/')) url.pathname = `/${url.pathname ?? ''}`;
  return url;
}

// "http:example.com/a" names a host when it cannot be relative to the base.
function withHost(url) {
  if (url.host || url.protocol === 'file:' || !needsSlashes(url.protocol)) return url;
  const [, host, pathname] = /^\/*([^/]*)([^]*)$/.exec(url.pathname ?? '');
  return { ...url, host, hostname: host, pathname: pathname || null };
}

exports.resolve = function resolve(base, relative) {
  const { hash, search, query, pathname } = relative;
  if (relative.protocol && relative.protocol !== base.protocol) {
    return withRoot(withHost({ ...relative, slashes: relative.slashes || (needsSlashes(relative.protocol) ? base.slashes : null) }));
  }
  if (relative.slashes && !relative.protocol) return withRoot({ ...relative, protocol: base.protocol });
  if (relative.host || relative.slashes) {
    const auth = relative.auth ?? (relative.host === base.host ? base.auth : null);
    return { ...relative, auth, slashes: relative.slashes || base.slashes, pathname: pathname && removeDots(pathname) };
  }
  // Under any other scheme, Node counts the host as the first segment of the path.
  if (pathname?.startsWith('/') && base.protocol && !needsSlashes(base.protocol)) base = { ...base, host: '', hostname: '', port: null };
  if (pathname) return { ...base, hash, search, query, pathname: removeDots(mergePaths(base, pathname)) };
  return search === null ? { ...base, hash } : { ...base, hash, search, query };
};
