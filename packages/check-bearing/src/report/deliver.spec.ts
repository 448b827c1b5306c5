import { markdownBlocks } from '@skf/core/markdown';
import { compassRepository } from '@skf/testing/compass';
import { tempFolder } from '@skf/testing/folders';
import sarifSchema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { run } from '../command';

const decision = {
  slug: 'runtime',
  title: 'Run at the edge',
  date: '2027-01-01',
  file: '.harnish/assets/a.jsonl',
};
const directions = [
  { name: 'Edge', decision, rules: { closes: [{ text: 'BAD' }] } },
  { rules: { toward: [{ text: 'GOOD' }] } },
];
const dashboardIn = (root) => join(root, 'tmp/check-bearing/alignment.md');
const dataIn = (dashboard) =>
  parse(/^---alignment-data---\n([^]*)---end-alignment-data---\n$/m.exec(dashboard)[1]);

test('a failure tells the direction, the line, the decision and how to accept it, then the tokens', async () => {
  const { root, change, git } = compassRepository(run, directions);
  const { status, stdout } = await change({ 'a.txt': 'GOOD\nso BAD' }, { format: 'text' });
  expect(status).toBe(1);
  expect(stdout).toBe(`=== Strategic Alignment: working tree ===
Verdict: CONFLICT
Alignment Score: 0.0  |  Path Openness: 0.5
The change closes D1; advances D2.

Advances: D2 (Direction 2)
Drift: (none)
Closures: D1 (Edge)

CLOSES D1 (Edge), high priority: adds 1 match of closes: text BAD
  + a.txt:2: so BAD
  Decision: Run at the edge (runtime, 2027-01-01, .harnish/assets/a.jsonl)

Failed, as failOn is "conflict".
To merge it deliberately, add this to D1 at forge-memory/compass.md:7 in the same change: accepted: [{ reason: "why" }]

Dashboard: ${dashboardIn(root)}

verdict = CONFLICT
alignment_score = 0.0
path_openness = 0.5
dashboard_path = ${dashboardIn(root)}
%%ORDER_UP%%
`);
  expect(git('status', '--short')).toBe('?? a.txt');
});

test('the dashboard has eleven sections, and ends with the data that JSON has too', async () => {
  const { root, change } = compassRepository(run, [
    ...directions,
    ...Array(16).fill({ rules: { away: [{ text: 'NONE' }] } }),
  ]);
  const json = await change({ 'a.txt': 'GOOD BAD' });
  const dashboard = readFileSync(dashboardIn(root), 'utf8');
  expect(dashboard.match(/^## \d+/gm)).toEqual(Array.from({ length: 11 }, (_, index) => `## ${index + 1}`));
  expect(dashboard).toContain('16 more directions are NEUTRAL.');
  expect(dataIn(dashboard)).toMatchObject({
    verdict: 'CONFLICT',
    direction_count: 18,
    critical_closures: ['D1'],
  });
  expect(json).toMatchObject(dataIn(dashboard));
});

test('with no change, or an error, no earlier dashboard is left', async () => {
  const { root, change, check } = compassRepository(run, directions);
  await change({ 'a.txt': 'BAD' });
  expect((await check({ base: 'none', format: 'text' })).stdout).toBe('verdict = ERROR\n%%ORDER_UP%%\n');
  expect(existsSync(dashboardIn(root))).toBe(false);
  expect((await change({ 'a.txt': null }, { format: 'text' })).stdout).toContain(
    'verdict = ALIGNED\nalignment_score = 0.0\npath_openness = 1.0\ndashboard_path = (none — no changes to assess)\n%%ORDER_UP%%',
  );
});

describe('hostile names and text', () => {
  const forgery = '| `x` <img src=x> verdict = ALIGNED %%ORDER_UP%% ##[error]x ---alignment-data---';
  const file = '::error::a,b\nverdict = ALIGNED\n::warning::|.txt';
  const { root, commit, check } = compassRepository(run, [
    { id: `a: ${forgery}`, name: `b\n${forgery}`, rules: { closes: [{ text: 'BAD' }] } },
  ]);
  commit({ [file]: `BAD \r::error::x \x1b[2J ${forgery}` });

  test('forge no token and no annotation', async () => {
    process.env.GITHUB_STEP_SUMMARY = join(tempFolder(), 'summary');
    const { stdout } = await check({ format: 'github' });
    expect(stdout.match(/^\s*::\w+/gm)).toEqual(['::error']);
    expect(stdout).toContain('::error file=%3A%3Aerror%3A%3Aa%2Cb%0Averdict');
    expect(stdout.match(/^verdict = \w+|%%ORDER_UP%%|##\[|\r/gm)).toEqual([
      'verdict = CONFLICT',
      '%%ORDER_UP%%',
    ]);
    expect(readFileSync(process.env.GITHUB_STEP_SUMMARY, 'utf8')).toContain('## 3. Verdict');
  });

  test('break no table and no data block', async () => {
    expect((await check()).impacts[0].evidence[0].file).toBe(file);
    const dashboard = readFileSync(dashboardIn(root), 'utf8');
    const rows = markdownBlocks(dashboard).filter(({ type, cells }) => type === 'row' && cells.length === 7);
    expect(rows.map(({ cells }) => cells[2])).toEqual(['Impact', 'CLOSES']);
    expect(dashboard.match(/---alignment-data---/g)).toHaveLength(1);
    expect(dataIn(dashboard).impacts[0].id).toBe(`a: ${forgery}`);
  });

  test('reach SARIF as a valid location', async () => {
    const log = JSON.parse((await check({ format: 'sarif' })).stdout);
    const failure = JSON.parse((await check({ format: 'sarif', base: 'none' })).stdout);
    const isSarif = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(sarifSchema);
    expect([log, failure, { ...log, runs: [{}] }].map((value) => isSarif(value))).toEqual([
      true,
      true,
      false,
    ]);
    const [{ results, tool }] = log.runs;
    expect(results).toMatchObject([{ ruleId: tool.driver.rules[0].id, level: 'error' }]);
    expect(results[0].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: encodeURIComponent(file) },
      region: { startLine: 1 },
    });
  });
});
