import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { onTestFinished } from 'vitest';

export const CORS = { 'Access-Control-Allow-Origin': '*' };
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Serves `directory` on a free port. `routes` take precedence, by path, and a test may change them. */
export async function serve(directory, { headers = {}, routes = {}, base = '/' } = {}) {
  const files = sirv(directory, { dev: true });
  const requests = [];
  const server = createServer((request, response) => {
    const path = decodeURI(request.url.split('?')[0]);
    requests.push(path);
    response.setHeaders(new Map(Object.entries(headers)));
    if (!path.startsWith(base)) return respondWithStatus(404)(request, response);
    request.url = request.url.slice(encodeURI(base).length - 1);
    const next = () => files(request, response);
    return routes[path] ? routes[path](request, response, next) : next();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}${base}`, requests, routes, close };
}

/** Calls serve(), and keeps the server until the end of the running test, or until the cleanup of `addCleanup`. */
export async function serveForTest(directory, settings, addCleanup = onTestFinished) {
  const site = await serve(directory, settings);
  addCleanup(site.close);
  return site;
}

export const respondWithStatus = (code) => (_, response) => response.writeHead(code).end();

export const respondWith =
  (type, body, headers = {}) =>
  (_, response) =>
    response.writeHead(200, { 'Content-Type': type, ...headers }).end(body);

export const respondWithHtml = (html, headers) =>
  respondWith('text/html; charset=utf-8', `<!doctype html>${html}`, headers);
export const respondWithScript = (source) => respondWith('text/javascript; charset=utf-8', source);

/** A route for the worker that runs `prelude` in it first. */
export const createWorkerRoutes = (prelude) => ({
  '/worker.js': respondWithScript(`(${prelude})();\n${readFileSync('dist/embed/worker.js', 'utf8')}`),
});

/** A route that responds only after `release()` is called. */
export function createBlockedRoute() {
  const { promise, resolve } = Promise.withResolvers();
  return { route: (_, __, next) => promise.then(next), release: resolve };
}
