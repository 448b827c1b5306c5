import { compassFile, compassOf, compassRepository } from '@skf/testing/compass';
import fc from 'fast-check';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './command';

const chalk = { rules: { toward: [{ import: 'ansis' }], away: [{ import: 'chalk' }] } };
const using = (module, ...calls) =>
  `import c from '${module}';\n${calls.map((call) => `c.${call};\n`).join('')}`;
const impactsOf = ({ impacts }) => impacts.map(({ impact }) => impact);
const project = (name, ...tags) => ({
  [`packages/${name}/package.json`]: { name: `@x/${name}`, nx: { name, tags } },
});

describe('the impact table', () => {
  const rules = {
    toward: [{ text: 'NEW' }],
    away: [{ text: 'OLD' }],
    closes: [{ text: 'BAD' }],
    keep: [{ text: 'KEY' }],
  };
  const repository = compassRepository(run, [{ rules }, { rules: { toward: rules.toward } }], {
    'a.txt': 'NEW OLD BAD KEY',
    'b.txt': 'KEY',
  });
  test.each([
    ['OLD BAD BAD KEY', 'KEY', 'CLOSES', 'DRIFT'],
    ['NEW OLD BAD', '', 'CLOSES', 'NEUTRAL'],
    ['NEW OLD BAD', 'KEY', 'NEUTRAL', 'NEUTRAL'],
    ['NEW NEW NEW OLD OLD KEY', 'KEY', 'DRIFT', 'ADVANCES'],
    ['NEW BAD KEY', 'KEY', 'ADVANCES', 'NEUTRAL'],
    ['NEW OLD KEY', 'KEY', 'ADVANCES', 'NEUTRAL'],
    ['NEW NEW OLD BAD KEY', 'KEY', 'SUPPORTS', 'ADVANCES'],
    ['OLD BAD KEY', 'KEY', 'NEUTRAL', 'DRIFT'],
    ['KEY', 'NEW OLD BAD', 'NEUTRAL', 'NEUTRAL'],
  ])('%s beside %s', async (a, b, ...impacts) => {
    expect(impactsOf(await repository.change({ 'a.txt': a, 'b.txt': b }))).toEqual(impacts);
  });
});

test('a new call under an old import drifts, and is the only evidence', async () => {
  const { change } = compassRepository(run, [chalk], { 'a é.ts': using('chalk', 'red(1)', 'red(2)') });
  expect(await change({ 'a é.ts': using('chalk', 'red(0)', 'red(1)', 'red(2)') })).toMatchObject({
    verdict: 'DRIFT',
    alignment_score: -0.5,
    impacts: [
      { confidence: 'HIGH', evidence: [{ file: 'a é.ts', line: 2, side: 'head', text: 'c.red(0);' }] },
    ],
  });
});

test('however code is moved, split and formatted, it is neutral', async () => {
  const calls = ['red("a")', 'red("a")', 'blue(1, 2)', 'green(FORCE_COLOR)', 'bold(log(3))'];
  const rules = {
    away: [{ import: 'chalk' }, { text: 'FORCE_COLOR' }],
    closes: [{ code: 'log($$$)', language: 'ts' }],
  };
  const places = ['old/a.ts', 'new/a.ts', 'new/b c.js', 'ü/d.tsx'];
  const { change } = compassRepository(run, [{ rules }], { 'old/a.ts': using('chalk', ...calls) });
  const formats = [
    (text) => text,
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => `\ufeff${text.replaceAll("'", '"').replaceAll('(', '(\n  ')}`,
  ];
  const arrangement = fc.array(fc.constantFrom(...places), {
    minLength: calls.length,
    maxLength: calls.length,
  });
  await fc.assert(
    fc.asyncProperty(arrangement, fc.constantFrom(...formats), async (homes, format) => {
      const files = places.map((place) => {
        const here = calls.filter((_, index) => homes[index] === place);
        return [place, here.length > 0 ? format(using('chalk', ...here)) : null];
      });
      expect(await change(Object.fromEntries(files))).toMatchObject({
        impacts: [{ impact: 'NEUTRAL', evidence: [] }],
      });
    }),
    { seed: 3, numRuns: 12 },
  );
});

test('a dependency counts in a manifest, unless it only follows moved code', async () => {
  const { change } = compassRepository(run, [chalk], { 'packages/a/x.ts': using('chalk', 'red()') });
  expect(impactsOf(await change({ 'packages/b/package.json': { dependencies: { chalk: '5' } } }))).toEqual([
    'DRIFT',
  ]);
  expect(
    impactsOf(await change({ 'packages/a/x.ts': null, 'packages/b/x.ts': using('chalk', 'red()') })),
  ).toEqual(['NEUTRAL']);
});

describe.each(['committed', 'untracked'])('a %s move across the edge of a scope', (state) => {
  const code = using('chalk', 'red()');
  const after = async (files) => {
    const { change, commit, check } = compassRepository(
      run,
      [{ rules: { ...chalk.rules, scope: ['edge'] } }],
      {
        'edge/a.ts': code,
        'node/b.ts': using('chalk', 'blue()'),
      },
    );
    return impactsOf(await (state === 'committed' ? commit(files) && check() : change(files)));
  };
  test('is no progress outward', async () =>
    expect(await after({ 'edge/a.ts': null, 'node/c.ts': code })).toEqual(['NEUTRAL']));
  test('drifts inward', async () =>
    expect(await after({ 'node/b.ts': null, 'edge/b.ts': using('chalk', 'blue()') })).toEqual(['DRIFT']));
  test('does not pay for a new use', async () => {
    expect(
      await after({
        'edge/a.ts': null,
        'node/a.ts': code,
        'edge/z.ts': `let z;\n${using('chalk', 'bold(z, 1234567890)')}`,
      }),
    ).toEqual(['DRIFT']);
  });
});

test('a path matcher follows renames', async () => {
  const { commit, check } = compassRepository(run, [{ rules: { away: [{ path: '**/*.js' }] } }], {
    'a/x.js': '1',
    'a/y.js': '2',
  });
  commit({ a: null, 'b/x.js': '1', 'b/y.ts': '2' });
  expect((await check()).impacts).toMatchObject([
    { impact: 'ADVANCES', confidence: 'MEDIUM', evidence: [{ file: 'a/y.js', side: 'base' }] },
  ]);
});

describe('dependsOn', () => {
  const files = {
    ...project('app'),
    ...project('ui', 'type:ui'),
    ...project('db'),
    'tsconfig.base.json':
      '{ /* aliases */ "compilerOptions": { "paths": { "~ui/*": ["packages/ui/src/*"] } } }',
    'packages/app/a.ts': using('../ui/src/button', 'a()'),
  };
  const directions = [{ rules: { away: [{ dependsOn: 'tag:type:ui' }] } }];

  test('is one dependency by path, alias or package name, and none inside the project', async () => {
    const { change } = compassRepository(run, directions, files);
    for (const module of ['~ui/button', '@x/ui/button'])
      expect(impactsOf(await change({ 'packages/app/a.ts': using(module, 'a()') }))).toEqual(['NEUTRAL']);
    expect(impactsOf(await change({ 'packages/ui/b.ts': using('~ui/button', 'a()') }))).toEqual(['NEUTRAL']);
  });

  test("goes by the base's tags, and reports new coupling", async () => {
    const { change } = compassRepository(run, directions, files);
    const uses = using('@x/ui', 'b()');
    expect(
      await change({ ...project('ui'), 'packages/db/b.ts': uses, 'packages/app/b.ts': uses }),
    ).toMatchObject({
      impacts: [{ impact: 'DRIFT' }],
      cross_cutting: [{ kind: 'coupling', file: 'packages/db/b.ts', concern: 'db now imports ui' }],
    });
  });

  test.each([
    ['dropping the project file', { 'packages/ui/package.json': null }],
    ['a new project inside it', { 'packages/ui/src/project.json': { name: 'inner' } }],
  ])('is not escaped by %s', async (_, escape) => {
    const { change } = compassRepository(run, directions, files);
    expect(impactsOf(await change({ ...escape, 'packages/db/b.ts': using('~ui/button', 'b()') }))).toEqual([
      'DRIFT',
    ]);
  });

  test("goes by the head's tags in a direction that the change adds", async () => {
    const { change } = compassRepository(run, directions, files);
    const compass = compassOf([
      ...directions,
      { rules: { scope: ['project:app'], away: [{ dependsOn: 'tag:data' }] } },
    ]);
    const changed = await change({
      [compassFile]: compass,
      ...project('db', 'data'),
      'packages/app/b.ts': using('@x/db'),
    });
    expect(impactsOf(changed)).toEqual(['NEUTRAL', 'DRIFT']);
  });
});

test('lockfiles, binaries, links, submodules and what skf writes are never matched', async () => {
  const directions = [
    { rules: { away: [{ text: 'chalk' }, { path: '**/chalk*' }] } },
    { signals: { patterns: ['chalk'] } },
  ];
  const { root, git, commit, check, change } = compassRepository(run, directions, {
    '_bmad/skf/config.yaml': 'skills_output_folder: docs/skills',
    'AGENTS.md': 'Ours\n',
  });
  symlinkSync('elsewhere', join(root, 'chalk-link'));
  const own = [
    'docs/skills/a/SKILL.md',
    '.claude/skills/a/SKILL.md',
    'forge-memory/decisions.md',
    '.harnish/a.jsonl',
    'pnpm-lock.yaml',
    'a/Cargo.lock',
  ];
  const head = commit({
    ...Object.fromEntries(own.map((path) => [path, 'chalk'])),
    'chalk.png': Buffer.from('\0chalk'),
    'AGENTS.md': 'Ours\n\n<!-- SKF:BEGIN updated:2027-01-01 -->\nchalk\n<!-- SKF:END -->\n',
  });
  git('update-index', '--add', '--cacheinfo', `160000,${head},chalk-module`);
  git('commit', '--message', 'Add a submodule');
  expect((await check({ head: 'HEAD' })).impacts).toMatchObject([{ evidence: [] }, { evidence: [] }]);
  expect(impactsOf(await change({ 'a.ts': '// <!-- SKF:BEGIN -->\nchalk;\n// <!-- SKF:END -->' }))[0]).toBe(
    'DRIFT',
  );
});

test('a file that stops parsing is neither progress nor a hiding place', async () => {
  const { change } = compassRepository(run, [chalk], { 'a.ts': using('chalk', 'red()') });
  expect(await change({ 'a.ts': using('chalk', 'red(') })).toMatchObject({
    impacts: [{ impact: 'NEUTRAL' }],
    warnings: ['a.ts does not parse, so it was scanned as text.'],
  });
  expect(impactsOf(await change({ 'a.ts': using('chalk', 'red(', 'blue(') }))).toEqual(['DRIFT']);
});

test('source that cannot be read is an ERROR, not progress', async () => {
  const { change } = compassRepository(run, [chalk], { 'a.ts': using('chalk', 'red()') });
  const utf16 = Buffer.from(`\ufeff${using('chalk', 'red()')}`, 'utf16le');
  expect((await change({ 'a.ts': utf16 })).error).toContain('a.ts is not UTF-8');
  expect((await change({ 'a.ts': ' '.repeat(65 * 1024 * 1024) })).error).toContain('limit of 64 MB');
});

test('a file too large to parse or count is an ERROR only where a rule needs it', async () => {
  const away = [
    { import: 'requests' },
    { text: 'OLD' },
    { export: 'Old' },
    { code: 'old()', language: 'ts' },
  ];
  const { change } = compassRepository(run, [{ rules: { away } }]);
  const filler = ' '.repeat(9 * 1024 * 1024);
  expect(impactsOf(await change({ 'a.py': `import os\n${filler}`, 'a.rs': filler }))).toEqual(['NEUTRAL']);
  for (const [path, text] of Object.entries({ 'a.py': 'import requests', 'a.rs': 'OLD', 'a.ts': 'old()' })) {
    const { error } = await change({ 'a.py': null, 'a.rs': null, [path]: text + filler });
    expect(error).toContain(`${path} is larger than the limit of 8 MB`);
  }
  expect((await change({ 'a.ts': 'OLD;'.repeat(100_001) })).error).toContain('limit of 100000 matches');
});

test('signals touch a direction without judging it', async () => {
  const signals = [
    { files: ['src/cli'] },
    { files: ['src/cl'] },
    { patterns: ['old()'] },
    { patterns: ['OLD'] },
    { modules: ['cli'] },
  ];
  const { commit, check } = compassRepository(
    run,
    signals.map((signals) => ({ signals })),
    { 'src/cli/é "a".ts': 'old();\n' },
  );
  commit({ 'src/cli/é "a".ts': 'fresh();\n' });
  const report = await check();
  expect(report).toMatchObject({ verdict: 'ALIGNED', touched_not_judged: ['D1', 'D3', 'D5'] });
  expect(report.impacts[2]).toMatchObject({
    impact: 'NEUTRAL',
    confidence: 'LOW',
    evidence: [{ line: 1, side: 'base', text: 'old();' }],
  });
  expect((await check({ format: 'text' })).stdout).toContain('Verdict: ALIGNED (3 touched, not judged)');
});

test('removed exports and migrations are flagged, and a moved export is not', async () => {
  const { change } = compassRepository(run, [chalk], { 'a.ts': 'export const a = 1;\nexport const b = 2;' });
  const { cross_cutting } = await change({
    'a.ts': '',
    'b.ts': 'export const a = 1;',
    'db/migrations/1.sql': 'drop table a;',
  });
  expect(cross_cutting).toMatchObject([
    { concern: 'Removes the export b', line: 2 },
    { file: 'db/migrations/1.sql' },
  ]);
});

test('rules that can match nothing are a warning', async () => {
  const { change } = compassRepository(run, [
    { rules: { scope: ['pakages/**'], away: [{ dependsOn: 'gone' }] } },
  ]);
  expect((await change({ 'a.ts': '' })).warnings).toEqual([
    'The scope of D1 matches no file: pakages/**',
    'No project matches "dependsOn: gone" of D1.',
  ]);
});
