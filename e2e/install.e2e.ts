import { readFiles, tempFolder } from '@skf/testing/folders';
import { gitRepository } from '@skf/testing/git-repository';
import { nxVersions, tarball } from '@skf/testing/packed-plugin';
import { checkout, mustRun } from '@skf/testing/programs';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';

const pnpm = join(checkout, 'node_modules/.bin/pnpm');

/** The checkout as it stands, committed or not, as a repository of its own. */
async function gitUrl() {
  const { stdout } = await mustRun('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: checkout,
  });
  const repository = gitRepository();
  for (const file of stdout.split('\0').filter((path) => path && existsSync(join(checkout, path)))) {
    cpSync(join(checkout, file), join(repository.root, file));
  }
  repository.commit();
  return `git+file://${repository.root}`;
}

// Every other end-to-end test runs on the tarball as npm installs it, beside Nx 23 or 24.
it.each([
  ['pnpm', 'the tarball', 23],
  ['pnpm', 'the tarball', 24],
  ['npm', 'a git URL', 23],
  ['npm', 'a git URL', 24],
])('writes a skill when %s installs %s beside Nx %i', async (manager, from, nx) => {
  const cwd = tempFolder({
    'package.json': {
      name: 'scratch',
      private: true,
      dependencies: { ms: '2.1.3' },
      devDependencies: { nx: nxVersions[nx] },
    },
    'nx.json': { analytics: false },
  });
  const spec = from === 'a git URL' ? await gitUrl() : tarball;
  await mustRun(manager === 'pnpm' ? pnpm : 'npm', ['add', '--save-dev', '--prefer-offline', spec], { cwd });
  await mustRun(join(cwd, 'node_modules/.bin/nx'), ['g', 'skf:quick-skill', 'ms', '--offline'], { cwd });
  expect(readFiles(join(cwd, 'skills/ms'))['SKILL.md']).toMatch(/ms 2\.1\.3[^]*ms\('2 days'\)/);
});
