import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readExample } from '../support/docs.ts';
import { BROWSERS, wrapInCheck, useHost } from '../support/host.ts';
import { createSmallStandard, getLargestLitePath } from '../support/model-files.ts';
import { CORS, ISOLATION_HEADERS, respondWith } from '../support/site.ts';
import { CORRECT_SENTENCE } from '../support/texts.ts';
import { getError, getFindings, fixByMouse, getFieldValue, waitForStatus } from '../support/user.ts';

const DOCUMENTED_POLICY = readExample('embedding.md', 'Content Security Policy')
  .replace(/^Content-Security-Policy:/, '')
  .replace(/\s+/g, ' ');

const createPolicySite = (policy, headers) => (library) => ({
  headers: { 'Content-Security-Policy': policy.replaceAll('https://example.com/zhubi/', library), ...headers },
});

describe.each(BROWSERS)('in %s', (browser) => {
  const openHost = useHost(browser);

  it.each([
    ['', {}],
    [' and isolation', ISOLATION_HEADERS],
  ])('a neural model runs under the documented policy%s', async (_, headers) => {
    const page = await openHost(wrapInCheck(undefined, ''), {
      // Firefox reports the blocked threads as the page's error.
      expectsErrors: headers === ISOLATION_HEADERS,
      library: { routes: createSmallStandard().routes },
      site: createPolicySite(`default-src 'none'; img-src 'self'; ${DOCUMENTED_POLICY}`, headers),
    });
    expect(await getFindings(page)).toHaveLength(1);
    await fixByMouse(page);
    expect(await getFieldValue(page)).toBe(CORRECT_SENTENCE);
  });

  async function expectBlocked(settings, message, attributes) {
    const page = await openHost(wrapInCheck(undefined, attributes), { ...settings, expectsErrors: true });
    await waitForStatus(page, 'error');
    expect(await getError(page)).toEqual({ code: 'blocked', message: expect.stringMatching(message) });
  }

  it.each([
    ['workers', /worker-src [^;]*/, "worker-src 'none'", /Content Security Policy.*worker-src/],
    ['requests', /connect-src [^;]*/, "connect-src 'none'", /Content Security Policy.*\(connect-src\)/],
    ['WebAssembly', /'wasm-unsafe-eval'/, '', /Content Security Policy.*WebAssembly.*'wasm-unsafe-eval'/],
    ['our Trusted Types policy', / zhubi\b(?!\/)/, '', /"zhubi" among the trusted-types/],
  ])('a policy that forbids %s is named, with the fix', (resource, directive, replacement, message) =>
    expectBlocked(
      {
        library: { routes: createSmallStandard().routes },
        site: createPolicySite(DOCUMENTED_POLICY.replace(directive, replacement)),
      },
      message,
      resource === 'WebAssembly' ? '' : undefined,
    ),
  );

  it('a file without CORS is named, with the fix', () => {
    const respondWithoutCors = (_, response, next) => (response.removeHeader('Access-Control-Allow-Origin'), next());
    return expectBlocked(
      { library: { headers: CORS, routes: { [getLargestLitePath()]: respondWithoutCors } } },
      new RegExp(`CORS blocked .*${RegExp.escape(getLargestLitePath())}.*Access-Control-Allow-Origin`),
    );
  });

  it.each([
    ['/worker.js', undefined],
    ['/runtime/ort-wasm-simd-threaded.mjs', ''],
  ])('an incorrect MIME type for %s is named, with the fix', (path, attributes) => {
    const routes = {
      ...createSmallStandard().routes,
      [path]: respondWith('application/octet-stream', readFileSync(`dist/embed${path}`)),
    };
    return expectBlocked({ library: { routes } }, /MIME type application\/octet-stream.*text\/javascript/, attributes);
  });
});
