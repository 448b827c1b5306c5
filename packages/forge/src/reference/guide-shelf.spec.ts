import { tempFolder } from '@skf/testing/folders';
import { loopback } from '@skf/testing/loopback';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { forged } from '../../testing/forged';
import builtIn from '../adapters/codex-goals/fallback.md';
import { GuideShelf } from './guide-shelf';

process.env.SKF_CACHE_DIR = tempFolder();

const guide = builtIn.replace('verified by', 'proved by');
const root = tempFolder({ '_bmad/skf/config.yaml': 'forge_timeout_seconds: 2\n' });
const draftFrom = (reference, options = {}) =>
  forged('goal: fix the login bug', { root, reference, offline: false, ...options });

async function serve(answer) {
  const server = await loopback(answer);
  return { ...server, page: `${server.url}/guide.md` };
}

function expectGrounded(draft) {
  expect(draft.payload).toContain('proved by');
  expect(draft.codes).toEqual([]);
}

function expectFallback(draft, cause) {
  expect(draft.payload).toContain('verified by');
  expect(draft.flags).toEqual([{ code: 'stale-guide', message: expect.stringMatching(cause) }]);
  expect(draft.provenance).toMatchObject([{ source: 'built-in:codex-goals', canonicality_score: 0 }]);
}

it('revalidates a cached guide, follows a change, and serves it offline', async () => {
  let [text, etag] = [guide, '"1"'];
  const { page, requests } = await serve(({ headers }, response) =>
    headers['if-none-match'] === etag
      ? response.writeHead(304).end()
      : response.writeHead(200, { etag }).end(text),
  );
  const first = await draftFrom(page);
  expect(first.provenance).toMatchObject([
    { source: `web:${page}`, content_hash: expect.stringMatching(/^sha256:/) },
  ]);
  expectGrounded(await draftFrom(page));
  expect(requests.map(({ headers }) => headers['if-none-match'])).toEqual([undefined, '"1"']);
  [text, etag] = [guide.replace('Between iterations', 'Each round'), '"2"'];
  expect((await draftFrom(page)).payload).toContain('Each round');
  expectGrounded(await draftFrom(page, { offline: true }));
  expect(requests).toHaveLength(3);
});

it('asks nothing while the server allows reuse, nor when offline', async () => {
  const { page, url, requests } = await serve((_, response) =>
    response.writeHead(200, { etag: '"1"', 'cache-control': 'max-age=300' }).end(guide),
  );
  await draftFrom(page);
  expectGrounded(await draftFrom(page));
  expectFallback(await draftFrom(`${url}/other.md`, { offline: true }), /--offline/);
  expect(requests).toHaveLength(1);
});

it('asks again about a standing guide after five minutes, or on Regenerate', async () => {
  let text = guide;
  const { page, requests } = await serve((_, response) =>
    response.setHeader('etag', `"${text.length}"`).end(text),
  );
  const root = tempFolder({ '_bmad/skf/config.yaml': `forge_references:\n  codex-goals: ${page}\n` });
  const draft = () => draftFrom(undefined, { root });
  await draft();
  text = guide.replace('Between iterations', 'Each round');
  expect((await draft()).payload).toContain('Between iterations');
  expect(requests).toHaveLength(1);

  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 301_000);
  expect((await draft()).payload).toContain('Each round');
  clock.mockRestore();

  const regenerating = new GuideShelf({ refresh: true, recheckMs: 300_000, maxAgeDays: 1, timeoutMs: 2000 });
  await regenerating.read(page);
  expect(requests).toHaveLength(3);
});

it.each([
  ['is missing', (_, response) => response.writeHead(404).end(), /does not exist/],
  ['fails', (_, response) => response.writeHead(503).end(), /HTTP 503/],
  ['hangs', (_, response) => response.write('# Goals'), /did not answer within 2 s/],
  ['is oversized', (_, response) => response.end(Buffer.alloc(17 << 20, 'a')), /limit of 16 MB/],
  [
    'is restructured',
    (_, response) => response.setHeader('etag', '"1"').end('# Goals\n\nAim high.'),
    /lists no elements/,
  ],
  ['shows no sign of being current', (_, response) => response.end(guide), /no date, version/],
  [
    'is dated long ago',
    (_, response) => response.end(`Last updated: March 3, 2020\n\n${guide}`),
    /dated 2020-03-03/,
  ],
])('falls back when the guide %s', async (_, answer, cause) => {
  const server = await serve(answer);
  const draft = await draftFrom(`${server.page}?token=secret`);
  server.close();
  expectFallback(draft, cause);
  expect(JSON.stringify(draft)).not.toContain('secret');
});

it('falls back when the server is gone, though a copy is cached', async () => {
  const server = await serve((_, response) => response.setHeader('etag', '"1"').end(guide));
  expectGrounded(await draftFrom(server.page));
  server.close();
  expectFallback(await draftFrom(server.page), /could not be read/);
});

it('finds the Markdown twin of a page, and accepts the docs index as proof', async () => {
  const pages = { '/docs/goals.md': guide, '/llms.txt': '- [Goals](/docs/goals)' };
  const { url } = await serve((request, response) =>
    response.end(pages[request.url] ?? '<html>Loading</html>'),
  );
  const draft = await draftFrom(`${url}/docs/goals`);
  expectGrounded(draft);
  expect(draft.provenance[0].freshness).toBe('listed in the docs index');
});

const html = `<!doctype html><html><body><nav><ul><li>Docs: home</li></ul></nav><h2>How to write a <em>Goal</em></h2><ul>
<li><strong>Outcome:</strong> the end.</li><li>Verification surface: proof.</li><li>Constraints: what stays.</li></ul>
<pre><code>/goal &lt;outcome&gt; proved by &lt;evidence&gt;</code></pre></body></html>`;

it.each([
  ['a web page', html],
  ['a notebook', JSON.stringify({ cells: [{ cell_type: 'markdown', source: guide.split(/(?<=\n)/) }] })],
  ['a file saved on Windows', `\ufeff${guide.replaceAll('\n', '\r\n')}`],
])('reads %s', async (_, text) => {
  expectGrounded(await draftFrom(join(tempFolder({ guide: text }), 'guide')));
});

it('trusts an old mirror only if it has a version', async () => {
  const folder = tempFolder({ 'old.md': guide, 'versioned.md': `---\nversion: 3\n---\n${guide}` });
  for (const name of ['old.md', 'versioned.md']) utimesSync(join(folder, name), 1e9, 1e9);
  expectFallback(await draftFrom(join(folder, 'old.md')), /modified 2001-09-09/);
  expectGrounded(await draftFrom(join(folder, 'versioned.md')));
});

it('takes its address from the config', async () => {
  const configured = tempFolder({
    '_bmad/skf/config.yaml': 'forge_references:\n  codex-goals: docs/goals.md\n',
    'docs/goals.md': guide,
  });
  expectGrounded(await forged('goal: fix the login bug', { root: configured }));
});
