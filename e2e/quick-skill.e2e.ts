import { readFiles, writeFiles } from '@skf/testing/folders';
import { nxWorkspace } from '@skf/testing/nx-workspace';
import { checkout, run } from '@skf/testing/programs';
import { inTerminal, keys } from '@skf/testing/pseudo-terminal';
import { countTokens } from 'gpt-tokenizer';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';

// simple-git is installed in every test workspace, because skf depends on it.
const generate = ['g', 'skf:quick-skill', 'simple-git', '--offline'];

it.each([23, 24])(
  'on Nx %i: a dry run writes nothing, a rerun changes nothing, and MANUAL text stays',
  async (major) => {
    const { root, nx, skf, git } = nxWorkspace({}, major);
    expect((await nx([...generate, '--dry-run'])).output).toContain('CREATE skills/simple-git/SKILL.md');
    expect(git('status', '--porcelain')).toBe('');

    expect((await nx(generate)).output).toMatch(
      /Wrote skills\/simple-git[^]*SKILL\.md +about [\d,]+ tokens[^]*Next: /,
    );
    const page = readFiles(root)['skills/simple-git/SKILL.md'];
    expect(page).toMatch(/### Members of `SimpleGit`, which `simpleGit\(\)` returns[^]*`commit\(message/);
    expect(countTokens(page)).toBeLessThanOrEqual(5000);
    expect(parse(page.split('---')[1])).toEqual({
      name: 'simple-git',
      description: expect.stringContaining('Use when'),
    });

    writeFiles(root, {
      'skills/simple-git/SKILL.md': page.replace('<!-- [/MANUAL', 'We sign our commits.\n$&'),
    });
    const written = readFiles(root);
    expect((await nx(generate)).output).toContain('Unchanged');
    expect((await skf(generate.slice(1).with(0, 'quick-skill'))).output).toContain('Unchanged');
    expect(readFiles(root)).toEqual(written);
  },
);

it('writes a skill that the skills CLI lists, and keeps the bin’s JSON apart', async () => {
  const { root, skf } = nxWorkspace();
  const { stdout } = await skf(['quick-skill', 'yaml', '--offline', '--format', 'json']);
  expect(JSON.parse(stdout).skills).toMatchObject([{ folder: 'skills/yaml', problems: [] }]);
  const listed = await run(join(checkout, 'node_modules/.bin/skills'), ['add', './skills', '--list'], {
    cwd: root,
    env: { DISABLE_TELEMETRY: '1', DO_NOT_TRACK: '1' },
  });
  expect(listed.output).toMatch(/Found 1 skill[^]*API and usage of yaml/);
});

it('gives a clear error, and no part of a skill, where it cannot write', async () => {
  const { root, nx, skf } = nxWorkspace({ 'skills/simple-git/references': 'a file in the way' });
  const [underNx, alone] = [await nx(generate), await skf(['quick-skill', 'simple-git', '--offline'])];
  expect([underNx.status, alone.status]).toEqual([1, 2]);
  for (const { output } of [underNx, alone]) {
    expect(output).toMatch(/Cannot write skills\/simple-git\/references.*\s+Move that file away/);
    expect(output).not.toMatch(/^\s+at |stacktrace/m);
  }
  expect(Object.keys(readFiles(join(root, 'skills')))).toEqual(['simple-git/references']);
});

it('lists both of two skills written at once', async () => {
  const { root, skf } = nxWorkspace({ 'AGENTS.md': '# Rules\n' });
  await Promise.all(['yaml', 'ejs'].map((name) => skf(['quick-skill', name, '--offline', '--export'])));
  expect(readFiles(root)['AGENTS.md']).toMatch(/^# Rules\n[^]*\|2 skills\|[^]*\|ejs: [^]*\|yaml: /);
});

it.each([
  ['n', false],
  [keys.interrupt, false],
  [keys.enter, true],
])('shows the skill for review in a terminal (%j)', async (typed, written) => {
  const { root, nxBin } = nxWorkspace();
  const terminal = inTerminal(nxBin, generate, { cwd: root });
  await terminal.answer('Write this skill', typed);
  expect((await terminal.finished).output).toContain('## Key Exports');
  expect(existsSync(join(root, 'skills'))).toBe(written);
});

it('gives the same skills from worker threads as from one', async () => {
  const names =
    'ejs env-paths fflate ignore ini jsonc-parser markdown-it p-limit smol-toml tinyglobby tinypool yaml'.split(
      ' ',
    );
  const dependencies = Object.fromEntries([...names, 'not-installed'].map((name) => [name, '*']));
  const { skf } = nxWorkspace({ 'package.json': { name: 'scratch', dependencies } });
  const { stdout, status } = await skf(['quick-skill', '--all', '--offline', '--format', 'json']);
  expect(JSON.parse(stdout)).toMatchObject({
    skills: names.map((name) => ({ name })),
    failures: { length: 1 },
  });
  expect(status).toBe(2);
  expect((await skf(['quick-skill', 'yaml', '--offline'])).output).toContain('Unchanged');
});
