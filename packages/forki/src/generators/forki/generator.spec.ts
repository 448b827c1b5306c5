import { parseCompass } from '@skf/core/compass/read-compass';
import { markdownBlocks } from '@skf/core/markdown';
import { readFiles, tempFolder } from '@skf/testing/folders';
import generator from './generator';

const answers = {
  binary: 'confirm',
  reduction: 'confirm',
  Decision: { A: 'Ana', B: 'Ben' },
  ...Object.fromEntries(
    ['execution', 'validation', 'recovery'].flatMap((role) => [
      [`${role}.a`, 'we'],
      [`${role}.b`, 'we'],
    ]),
  ),
  examples: 'skip',
  'trade-off': 'speed vs safety',
  choice: 'A',
  reason: 'We own the format',
  stake: 'skip',
  record: 'y',
  direction: 'n',
};
const harnish = { '.harnish/assets/.gitkeep': '' };

async function forki(changes, files = harnish) {
  const root = tempFolder({
    ...files,
    'answers.yaml': typeof changes === 'string' ? changes : { ...answers, ...changes },
  });
  const before = readFiles(root);
  const log = jest.spyOn(console, 'log').mockImplementation(() => {});
  const error = await generator({ root }, { topic: 'pino vs winston', answers: 'answers.yaml' })
    .then((save) => save?.())
    .catch(({ message }) => message);
  const report = log.mock.calls.join('\n');
  log.mockRestore();
  return {
    report,
    error,
    written: Object.entries(readFiles(root)).filter(([path, text]) => before[path] !== text),
  };
}

it('reports the decision and nothing more, and records it', async () => {
  const { report, written } = await forki({});
  const [[file, line]] = written;
  expect(report).toBe(`
## forki Decision

### Binary
A: pino
B: winston

### Reduction
Who owns the work under pino, and who under winston?

### Roles
| Role | A | B |
|---|---|---|
| Decision | Ana | Ben |
| Execution | we | we |
| Validation | we | we |
| Recovery | we | we |

### Examples
_skipped_

### Trade-off
A: gains speed, loses safety
B: gains safety, loses speed

### Choice
**Option A** — We own the format

### Comprehension
_skipped_

### Asset
recorded: ${file}#pino-over-winston
`);
  expect(report).toContain(JSON.parse(line).body);
  expect(JSON.parse(line)).toMatchObject({
    type: 'decision',
    title: 'pino over winston',
    tags: ['pino', 'winston'],
  });
});

it('links the direction to the record, even under a slug that was taken', async () => {
  const files = { '.harnish/harnish-assets.jsonl': '{"type":"pattern","slug":"pino-over-winston"}\n' };
  const { written } = await forki(
    { direction: 'y', toward: 'confirm', away: ['winston', 'bunyan'], priority: 'High' },
    files,
  );
  expect(parseCompass(written[1][1], written[1][0]).directions).toMatchObject([
    {
      priority: 'high',
      decision: { slug: 'pino-over-winston-2', file: '.harnish/harnish-assets.jsonl' },
      rules: { toward: [{ value: 'pino' }], away: [{ value: 'winston' }, { value: 'bunyan' }] },
    },
  ]);
});

it('never creates .harnish, and never records after n', async () => {
  expect(await forki({}, {})).toMatchObject({
    written: [],
    report: expect.stringContaining('not-persisted: no .harnish'),
  });
  expect(await forki({ record: 'n' })).toMatchObject({
    written: [],
    report: expect.stringContaining('skipped (user opt-out)'),
  });
});

it('reads no other file of the workspace', async () => {
  const unreadable = {
    'package.json/x': '',
    'nx.json/x': '',
    'README.md/x': '',
    'forge-memory/compass.md/x': '',
  };
  expect(await forki({}, { ...harnish, ...unreadable })).toMatchObject({
    error: undefined,
    written: [expect.anything()],
  });
});

it('takes a number as it was typed', async () => {
  const typed = Object.entries({ ...answers, binary: '3.1 vs 3.10', choice: '3.10' })
    .map(([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join('\r');
  expect((await forki(typed)).report).toMatch(/B: 3.10[^]*\*\*Option B\*\*/);
});

it('keeps answers as text', async () => {
  const { report } = await forki({
    Decision: { A: 'a | b', B: '<b>' },
    reason: 'x\n### Asset',
    reduction: '# Who owns it?',
  });
  const blocks = markdownBlocks(report);
  expect(blocks.filter(({ type }) => type === 'heading')).toHaveLength(9);
  expect(blocks.filter(({ type }) => type === 'row')[1].cells).toEqual(['Decision', 'a | b', '\\<b>']);
});

it.each([
  [{ choice: null }, /Step 6[^]*Which one\?[^]*put "choice: ANSWER" in answers.yaml/],
  [{ binary: 'yes' }, /"yes" is not a confirmation[^]*A: pino[^]*item 2 of a list/],
  [{ direction: null }, /Add it to the compass/],
  ['\ufeffbinary: confirm\r\nchoise: A\r\n', /answers.yaml:2: forki has no question "choise"/],
  ['reason: [{ a: b }]', /answers.yaml:1: the answer to reason is not text/],
  ['- confirm', /one "key: answer" a line/],
])('stops with nothing written at %j', async (changes, message) => {
  expect(await forki(changes)).toEqual({ report: '', written: [], error: expect.stringMatching(message) });
});

it('says why a direction cannot be added before it records anything', async () => {
  const files = {
    ...harnish,
    'forge-memory/compass.md': '---compass-data---\ndirections: 3\n---end-compass-data---\n',
  };
  expect(await forki({ direction: 'y', toward: 'confirm', away: 'confirm' }, files)).toMatchObject({
    written: [],
    error: expect.stringContaining('forge-memory/compass.md:2'),
  });
});

it('still gives the verdict when the record cannot be written', async () => {
  expect(await forki({}, { '.harnish': 'a file' })).toMatchObject({
    report: expect.stringMatching(/\*\*Option A\*\*[^]*record-failed: Cannot write/),
    error: expect.stringContaining('The decision stands'),
  });
});
