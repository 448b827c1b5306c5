import { pathWith } from '@skf/testing/fake-programs';
import { readFiles } from '@skf/testing/folders';
import { nxWorkspace } from '@skf/testing/nx-workspace';
import { inTerminal, keys } from '@skf/testing/pseudo-terminal';
import { delimiter } from 'node:path';

const PATH = [
  pathWith({
    'ast-grep': 'echo ast-grep 0.51.2',
    gh: 'echo gh version 2.80.0',
    qmd: '[ "$2" != add ] || echo "$3" >> registered.txt',
  }),
  process.env.PATH,
].join(delimiter);

it('sets a workspace up in one command, which a dry run previews and a rerun leaves alone', async () => {
  const { root, nx, git, commit } = nxWorkspace({ 'CLAUDE.md': '# Ours\n' });
  const preview = await nx(['g', 'skf:setup-forge', '--dry-run'], { PATH });
  expect(preview.output).toContain('UPDATE nx.json');
  expect(git('status', '--porcelain')).toBe('');

  const first = await nx(['g', 'skf:setup-forge'], { PATH });
  expect(first).toMatchObject({ status: 0, stdout: expect.stringContaining('Deep tier active.') });
  commit();
  expect(
    git('diff', '--name-only', 'HEAD~')
      .split('\n')
      .filter((path) => !path.startsWith('.claude/skills/skf-')),
  ).toEqual([
    '.harnish/assets/.gitkeep',
    '.prettierignore',
    '_bmad/_memory/forger-sidecar/forge-tier.yaml',
    '_bmad/_memory/forger-sidecar/preferences.yaml',
    'forge-data/.gitkeep',
    'forge-memory/.gitkeep',
    'nx.json',
  ]);
  expect(readFiles(root)['.claude/skills/skf-forki/SKILL.md']).toContain('nx g skf:forki');

  const rerun = inTerminal(`${root}/node_modules/.bin/nx`, ['g', 'skf:setup-forge'], {
    cwd: root,
    env: { PATH },
  });
  await rerun.answer('Register skills/, forge-memory/ with qmd', keys.enter);
  expect((await rerun.finished).output).toContain('Tier unchanged: Deep.');
  expect(git('status', '--porcelain')).toBe('?? registered.txt');
  expect(readFiles(root)['registered.txt']).toBe(`${root}/skills\n${root}/forge-memory\n`);
});

it('registers skf through init alone, on Nx 23', async () => {
  const { root, nx } = nxWorkspace({}, 23);
  expect((await nx(['g', 'skf:init'])).status).toBe(0);
  expect(JSON.parse(readFiles(root)['nx.json'])).toMatchObject({
    plugins: ['skf/plugin'],
    sync: { globalGenerators: ['skf:sync'] },
  });
});
