import { readFiles, tempFolder, writeFiles } from '@skf/testing/folders';
import { linkPackedPlugin, nxWorkspace } from '@skf/testing/nx-workspace';
import { mustRun, run } from '@skf/testing/programs';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';

// Packages come from the npm registry for real; the skills directory is aimed at a closed local port.
const env = { SKILLS_API_URL: 'http://127.0.0.1:9' };

/** Lets npm install the projects' dependencies elsewhere, so that the linked plugin stays as it is. */
async function install(root, projects) {
  const manifests = Object.fromEntries(
    Object.entries(projects).map(([name, dependencies]) => [
      `packages/${name}/package.json`,
      { name, version: '1.0.0', dependencies },
    ]),
  );
  const cwd = tempFolder({ 'package.json': { name: 'scratch', workspaces: ['packages/*'] }, ...manifests });
  await mustRun('npm', ['install', '--install-strategy=nested', '--prefer-offline', '--ignore-scripts'], {
    cwd,
  });
  cpSync(join(cwd, 'package-lock.json'), join(root, 'package-lock.json'));
  cpSync(join(cwd, 'packages'), join(root, 'packages'), { recursive: true });
}

const metadata = (root, name) => JSON.parse(readFiles(join(root, 'skills', name))['metadata.json']);

it.each([
  [24, 'false'],
  [23, 'true'],
])('on Nx %i with NX_DAEMON=%s: a bump fails the check, and sync repairs it', async (major, NX_DAEMON) => {
  const workspace = nxWorkspace({ 'CLAUDE.md': '# Rules\n' }, major);
  const { root } = workspace;
  const nx = (...args) => workspace.nx(args, { ...env, NX_DAEMON });
  try {
    await install(root, { app: { commander: '11.1.0' } });
    await nx('g', 'skf:init');
    expect((await nx('g', 'skf:quick-skill', 'commander')).output).toContain('.claude/skills, CLAUDE.md');
    const page = 'skills/commander/SKILL.md';
    writeFiles(root, { [page]: readFiles(root)[page].replace('<!-- [/MANUAL', 'Ours.\n$&') });

    await install(root, { app: { commander: '12.1.0' } });
    const check = await nx('sync:check');
    expect(check.output).toContain(
      'skills/commander describes commander 11.1.0, and the workspace uses 12.1.0',
    );
    expect(check.status).toBe(1);
    expect(metadata(root, 'commander').source_version).toBe('11.1.0');

    expect((await nx('sync')).status).toBe(0);
    for (const path of [page, `.claude/${page}`])
      expect(readFiles(root)[path]).toMatch(/commander 12\.1\.0[^]*Ours\./);
    expect((await nx('sync:check')).status).toBe(0);
  } finally {
    await nx('daemon', '--stop');
  }

  workspace.commit();
  const clone = tempFolder();
  workspace.git('clone', '--quiet', '--config', 'core.autocrlf=true', root, clone);
  linkPackedPlugin(clone, major);
  expect(await run(workspace.nxBin, ['sync:check'], { cwd: clone })).toMatchObject({ status: 0 });
});

it('follows the API of a workspace library, and not its bodies', async () => {
  const source = 'packages/money/index.ts';
  const { root, nx } = nxWorkspace({
    'packages/money/package.json': { name: 'money', main: 'index.ts' },
    [source]: 'export function add(a: number): number { return a; }',
    'nx.json': { analytics: false, sync: { globalGenerators: ['skf:sync'] } },
  });
  await nx(['g', 'skf:quick-skill', 'money']);
  writeFiles(root, {
    [source]: '// Moved down.\nexport function add(\n  a: number,\n): number {\n  return a + 1;\n}',
  });
  expect((await nx(['sync:check'])).status).toBe(0);
  writeFiles(root, { [source]: 'export function add(a: bigint): bigint { return a; }' });
  expect(await nx(['sync:check'])).toMatchObject({
    status: 1,
    output: expect.stringContaining('no longer matches the API of money'),
  });
  expect((await nx(['g', 'skf:sync'])).status).toBe(0);
  expect(readFiles(root)['.agents/skills/money/SKILL.md']).toContain('add(a: bigint)');

  // A package that happens to have the name of a deleted library does not take over its skill.
  rmSync(join(root, 'packages/money'), { recursive: true });
  writeFiles(root, {
    'node_modules/money/package.json': { name: 'money', version: '9.0.0', types: 'index.d.ts' },
    'node_modules/money/index.d.ts': 'export function stranger(): void;',
  });
  expect(await nx(['sync'])).toMatchObject({
    status: 1,
    output: expect.stringMatching(/no longer has a project named money.*nx g skf:drop-skill money/),
  });
  expect(readFiles(root)['skills/money/SKILL.md']).toContain('add(a: bigint)');
});

it('covers every dependency and version, audits an upgrade, and drops a skill', async () => {
  const { root, nx } = nxWorkspace({
    'AGENTS.md': '# Rules\n',
    'packages/legacy/main.js': "\nconst commander = require('commander');\ncommander.parse();",
    'skills/ms/SKILL.md': 'By hand',
  });
  await install(root, { app: { commander: '12.1.0', ms: '2.1.3' }, legacy: { commander: '7.2.0' } });
  const before = readFiles(root);

  const all = await nx(['g', 'skf:quick-skill', '--all', '--export'], env);
  expect(all.output).toMatch(
    /commander 12.1.0 as used by app[^]*Failed: ms: skills\/ms holds a skill that skf did not write/,
  );
  expect(all.status).toBe(1);
  const names = [
    'commander',
    ...Object.keys(readFiles(join(root, 'skills'))).flatMap(
      (path) => /^(commander-\w+)\/SKILL/.exec(path)?.[1] ?? [],
    ),
  ];
  expect(names.map((name) => metadata(root, name).source_version).sort()).toEqual(['12.1.0', '7.2.0']);

  const old = names.find((name) => metadata(root, name).project === 'legacy');
  await nx(['g', 'skf:audit-skill', old, '--against', '12', '--out', 'tmp/audit.json'], env);
  const audit = JSON.parse(readFiles(root)['tmp/audit.json']);
  expect(audit).toMatchObject({ overall: 'CRITICAL', citations: { wrong: [] } });
  expect(audit.changes.flatMap(({ imports }) => imports)).toContainEqual(
    expect.objectContaining({ project: 'legacy', file: 'packages/legacy/main.js', line: 2 }),
  );

  writeFiles(root, { tmp: null });
  for (const name of names) await nx(['g', 'skf:drop-skill', name]);
  expect(readFiles(root)).toEqual(before);
});
