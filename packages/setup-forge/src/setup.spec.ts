import { applyChanges } from '@skf/core/file-changes';
import { pathWith } from '@skf/testing/fake-programs';
import { readFiles, tempFolder, writeFiles } from '@skf/testing/folders';
import { parse } from 'yaml';
import { register, unregistered } from './qmd-index';
import { setupReport } from './report';
import { planSetup } from './setup';
import { preferencesFile } from './sidecar';

const tierFile = '_bmad/_memory/forger-sidecar/forge-tier.yaml';
const all = {
  'ast-grep': 'echo ast-grep 0.51.2',
  gh: 'echo "gh version 2.80.0 (2026-01-01)"',
  qmd: 'if [ "$1" = status ]; then echo "QMD Status, 4.0 KB"; else echo qmd 2.8.3; fi',
};
const only = (...names) => Object.fromEntries(names.map((name) => [name, all[name]]));

async function setUp(scripts, root = tempFolder(), timeoutMs = 60_000) {
  const setup = await planSetup({ root, timeoutMs, env: { PATH: pathWith(scripts) } });
  const written = applyChanges(root, setup.changes);
  return { ...setup, root, written, report: setupReport(setup), saved: parse(readFiles(root)[tierFile]) };
}

it.each([
  [[], 'Quick'],
  [['gh'], 'Quick'],
  [['qmd'], 'Quick'],
  [['gh', 'qmd'], 'Quick'],
  [['ast-grep'], 'Forge'],
  [['ast-grep', 'gh'], 'Forge'],
  [['ast-grep', 'qmd'], 'Forge'],
  [['ast-grep', 'gh', 'qmd'], 'Deep'],
])('%j gives %s, and the report names only those', async (names, tier) => {
  const { saved, report } = await setUp(only(...names));
  const has = (name) => names.includes(name);
  expect(saved).toEqual({
    tier,
    tools: { ast_grep: has('ast-grep'), gh_cli: has('gh'), qmd: has('qmd') },
    tier_detected_at: expect.stringMatching(/^\d{4}-.*Z$/),
  });
  expect(report).toContain(`${tier} tier active.`);
  for (const [name, version] of Object.entries({ 'ast-grep': '0.51.2', gh: '2.80.0', qmd: '2.8.3' })) {
    expect(report.includes(`${name} ${version}`)).toBe(has(name));
    expect(new RegExp(`\\b${name}\\b`).test(report)).toBe(has(name));
  }
});

it.each([
  ['ast-grep', 'echo 1.0.0; exit 1', 'Quick'],
  ['ast-grep', 'echo usage', 'Quick'],
  ['gh', 'kill -SEGV $$', 'Forge'],
  ['qmd', 'echo "Index not initialized"', 'Forge'],
])('does not count a broken %s (%s)', async (name, script, tier) => {
  const setup = await setUp({ ...all, [name]: script });
  expect(setup.tier).toBe(tier);
  expect(setup.report).toContain(`did not work, so ${name} is not counted`);
});

it('runs the probes at the same time', async () => {
  const waitsForAll = (name) =>
    `: > ${name}; until [ -e ast-grep -a -e gh -a -e qmd ]; do /bin/sleep 0.02; done; ${all[name]}`;
  const scripts = Object.fromEntries(Object.keys(all).map((name) => [name, waitsForAll(name)]));
  expect((await setUp(scripts, tempFolder(), 20_000)).tier).toBe('Deep');
});

it('gives up on a tool that hangs, and ends its children', async () => {
  const { report, root } = await setUp(
    { gh: 'trap "" TERM; (/bin/sleep 1; : > survived) & wait' },
    tempFolder(),
    200,
  );
  expect(report).toContain('`gh --version` did not answer in time');
  await new Promise((resolve) => setTimeout(resolve, 1200));
  expect(readFiles(root)).not.toHaveProperty('survived');
});

it('reports each change between runs, and writes nothing when there is none', async () => {
  const { root, report } = await setUp({});
  expect(report).not.toContain('Tier ');
  const rerun = (scripts) => setUp(scripts, root);
  expect((await rerun(all)).report).toContain(
    'Tier upgraded from Quick to Deep. ast-grep, gh and qmd now detected — expanded',
  );
  expect(await rerun(all)).toMatchObject({
    written: [],
    tierChange: 'Tier unchanged: Deep. All previously detected tools confirmed.',
  });
  expect((await rerun(only('ast-grep', 'gh'))).tierChange).toMatch(
    /^Tier changed from Deep to Forge. qmd no longer detected. Run/,
  );
  expect((await rerun(only('ast-grep'))).tierChange).toBe('Tier unchanged: Forge. gh no longer detected.');
});

it('follows an override, and still claims only what works', async () => {
  const { root } = await setUp({});
  const preferences = '\ufeff# mine\r\ntier_override: deep\r\n';
  writeFiles(root, { [preferencesFile]: preferences });
  const { report, saved, searchable } = await setUp({}, root);
  expect(report).toMatch(
    /Deep tier active[^]*override active.*Detected: Quick.\nTier upgraded from Quick to Deep.\n/,
  );
  expect(report).not.toContain('qmd');
  expect([saved.tier, searchable, readFiles(root)[preferencesFile]]).toEqual(['Deep', [], preferences]);
});

it.each([
  ['\ntier_override: Turbo', ':2: tier_override is "Turbo", not one of Quick, Forge, Deep'],
  ['Tier-Override: [Deep]', 'a list or map'],
  ['tier_override: "Deep', 'preferences.yaml:1'],
])('warns of the override %j, and uses the detected tier', async (text, warning) => {
  const { tier, report, root } = await setUp(only('ast-grep'), tempFolder({ [preferencesFile]: text }));
  expect([tier, readFiles(root)[preferencesFile]]).toEqual(['Forge', text]);
  expect(report).toContain(warning);
});

it.each(['tools: {ast_grep: null}\ntier: null', '<<<<<<< ours\n: ['])(
  'takes %j for a first run',
  async (text) => {
    expect(await setUp({}, tempFolder({ [tierFile]: text }))).toMatchObject({
      tierChange: undefined,
      saved: { tier: 'Quick' },
    });
  },
);

it('registers each folder with qmd once, and makes a note of a failure', async () => {
  const root = tempFolder({ 'docs/a.md': '' });
  const qmd =
    'case "$2 $3" in list*) /bin/cat names;; *docs) echo locked; exit 1;; *) echo "$5 (qmd://$5/)" >> names;; esac';
  const options = { root, timeoutMs: 60_000, env: { PATH: pathWith({ qmd }) } };
  expect(await register(await unregistered(['skills', 'docs'], options), options)).toEqual([
    expect.stringMatching(/^qmd now searches skills\/ as skf-\w+-skills-\w{4}\./),
    'Note: qmd did not register docs/: locked',
  ]);
  expect(await unregistered(['skills', 'docs'], options)).toMatchObject([{ folder: 'docs' }]);
});
