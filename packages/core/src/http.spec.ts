import { site, status } from '@skf/testing/registries';
import { httpGet } from './http';
import { megabyte } from './text-file';

let server;
beforeEach(async () => (server = await site()));
afterEach(() => {
  server.close();
  delete process.env.SKF_NETWORK_TIMEOUT;
});

const get = (page, request = {}) => {
  server.pages.set('/page', page);
  return httpGet(`${server.url}/page?key=secret`, { service: 'The service', ...request });
};

const inTurn =
  (...handlers) =>
  (request, response) =>
    handlers.shift()(request, response);

test('follows a redirect, and names itself', async () => {
  server.pages.set('/moved', 'here');
  const reply = await get(status(302, { location: '/moved' }));
  expect([reply.url, reply.body.toString(), reply.header('Content-Type')]).toEqual([
    `${server.url}/moved`,
    'here',
    'text/html',
  ]);
  expect(server.requests[0].headers['user-agent']).toMatch(/^skf /);
});

test.each([404, 410])('returns %d at once', async (code) => {
  expect((await get(status(code))).status).toBe(code);
  expect(server.requests).toHaveLength(1);
});

test('tries a failing service three times, and keeps the query out of the error', async () => {
  await expect(get(status(503))).rejects.toThrow(`The service answered HTTP 503 (${server.url}/page).`);
  expect(server.requests).toHaveLength(3);
});

test('does not retry a refusal', async () => {
  await expect(get(status(403))).rejects.toThrow(/HTTP 403[^]*credentials/);
  expect(server.requests).toHaveLength(1);
});

test('waits as long as Retry-After asks', async () => {
  const start = Date.now();
  expect((await get(inTurn(status(429, { 'retry-after': '1' }), status(200)))).status).toBe(200);
  expect(Date.now() - start).toBeGreaterThanOrEqual(990);
});

test('passes on a pause that is too long to sit out', async () => {
  await expect(get(status(429, { 'retry-after': '600' }))).rejects.toThrow('try again in 600 s');
  expect(server.requests).toHaveLength(1);
});

test('never returns a body that was cut short', async () => {
  const cut = (_, response) =>
    response.writeHead(200, { 'content-length': 100 }).write('half', () => response.destroy());
  await expect(get(cut, { retries: 0 })).rejects.toThrow('could not be read');
  expect((await get(inTurn(cut, (_, response) => response.end('whole')))).body.toString()).toBe('whole');
});

test.each([
  ['before the headers', () => undefined],
  ['within the body', (_, response) => response.write('start')],
])('gives up on silence %s', async (_, hang) => {
  process.env.SKF_NETWORK_TIMEOUT = '0.3';
  await expect(get(hang)).rejects.toThrow('did not answer within 0.3 s');
});

test('gives up on a body that trickles for ever', async () => {
  const trickle = (_, response) => {
    const timer = setInterval(() => response.write('.'), 20);
    response.on('close', () => clearInterval(timer));
  };
  await expect(get(trickle, { timeoutMs: 300 })).rejects.toThrow('did not answer within 0.3 s');
});

test('refuses a body past the limit', async () => {
  await expect(get(Buffer.alloc(2 * megabyte), { maxBytes: megabyte })).rejects.toThrow('limit of 1 MB');
});

test('sends the login of a URL, and never shows it', async () => {
  server.pages.set('/page', status(401));
  const url = `${server.url.replace('//', '//me:p%40ss@')}/page`;
  const error = await httpGet(url, { service: 'The service' }).catch((thrown) => thrown);
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  expect(error.message).toContain(`(${server.url}/page)`);
});
