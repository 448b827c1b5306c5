import { tempFolder } from '@skf/testing/folders';
import { forged } from '../testing/forged';

process.env.SKF_CACHE_DIR = tempFolder();

const metadata = (name) => ({
  ...Object.fromEntries(
    ['version', 'source_authority', 'source_repo', 'language', 'generated_date', 'confidence'].map((key) => [
      key,
      '',
    ]),
  ),
  ...{ name, source_package: name, source_target: name, generated_by: 'quick-skill', exports_count: 1 },
  ...{ format_version: 1, source_version: '1.0.0', follows: 'version', files: {} },
});

const root = tempFolder({
  'apps/app/main.ts': '',
  'skills/zod/metadata.json': metadata('zod'),
  'skills/chalk/metadata.json': metadata('chalk'),
  'forge-memory/decisions.md':
    '## 2026-05-01\n\nRetry with exponential backoff.\n\n## 2026-05-02\n\nDates are in UTC.\n',
  'forge-memory/compass.md': `---compass-data---
directions:
  - { id: D1, name: Leave chalk, priority: low, rules: { scope: ["apps/**/*.ts"], away: [{ import: chalk }] } }
  - { id: D2, name: Pure libraries, priority: high, rules: { scope: [libs], closes: [{ import: fs }] } }
  - { id: D3, name: Edge ready, priority: high, rules: { scope: ["tag:web"], closes: [{ import: net }] } }
---end-compass-data---`,
});

const graph = () => ({
  nodes: {
    app: { data: { root: 'apps/app', tags: ['web'], targets: { test: {}, lint: {}, deploy: {}, e2e: {} } } },
    ui: { data: { root: 'libs/ui' } },
    tokens: { data: { root: 'libs/tokens' } },
    other: { data: { root: 'libs/other' } },
  },
  externalNodes: { 'npm:zod': { data: { packageName: 'zod' } } },
  dependencies: {
    app: [{ target: 'ui' }, { target: 'npm:zod' }],
    ui: [{ target: 'tokens' }],
    tokens: [{ target: 'ui' }],
  },
});
const inApp = (intent) => forged(intent, { root, graph, project: 'app' });

it('proposes the targets, dependencies and directions of the project for a goal', async () => {
  const { slot } = await inApp('goal: get startup under 200 ms');
  expect(slot.verification.value.match(/nx run \S+/g)).toEqual(['nx run app:lint', 'nx run app:test']);
  expect(slot.boundaries.value).toBe(
    'only app (apps/app) and the projects it depends on (libs/ui and libs/tokens)',
  );
  expect(slot.constraints.value).toMatch(
    /directions D3 Edge ready \(never add import net\) and D1 Leave chalk \(no new import chalk\)$/,
  );
  expect([slot.verification.kind, slot.boundaries.kind, slot.constraints.kind]).toEqual(
    Array(3).fill('constitution'),
  );
});

it('yields to what the person said', async () => {
  const { slot } = await inApp("goal: fix the login bug, don't touch libs/ui, don't run e2e");
  expect(slot.boundaries.value).not.toContain('libs/ui');
  expect(slot.verification.value).not.toContain('e2e');
  expect(slot.constraints.value).toMatch(/don't touch libs\/ui; don't run e2e; and the compass directions/);
});

it('hands off the relevant decisions and skills only', async () => {
  const { slot } = await inApp('hand off: finish the retry logic');
  expect(slot.decisions).toMatchObject({
    kind: 'constitution',
    value: expect.stringContaining('exponential backoff'),
  });
  expect(slot.decisions.value).not.toContain('UTC');
  expect(slot.skills.value).toBe('- zod: skills/zod/SKILL.md');
  expect(slot.directions.value).toContain('D1 Leave chalk');
});
