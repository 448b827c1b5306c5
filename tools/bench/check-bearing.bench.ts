import { compassFile, compassOf } from '@skf/testing/compass';
import { writeFiles, type Files } from '@skf/testing/folders';
import { nxWorkspace, type NxWorkspace } from '@skf/testing/nx-workspace';
import { skfBin } from '@skf/testing/programs';
import { join } from 'node:path';
import { installedPackages } from '../npm-packages';
import { measure, sideBySide, type Command, type Measurement } from './measure';
import { noOpPlugin } from './no-op-plugin';
import { printTable, show, target } from './report';

const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const pathOf = (file: number, projects: number) => `packages/p${file % projects}/src/f${file}.ts`;
const rounds = Number(process.env['SKF_BENCH_ROUNDS'] ?? 5);
const slowRounds = Math.min(rounds, 3);

/** About 3 KB of TypeScript that uses two of 200 libraries, and the file before it in its project. */
function sourceOf(file: number, projects: number): string {
  const step = (index: number) => `
/** Step ${index} of file ${file}. */
export async function step${file}x${index}(input: Input${file}, limit = ${index + 1}): Promise<string[]> {
  const names = input.items.filter((item) => item.size > limit).map(({ name }) => first(name));
  if (names.length === 0) throw new Error(\`Nothing in \${input.id} is above \${limit}\`);
  for (const name of names) await second.send({ name, attempt: ${index}, previous });
  return names.sort((a, b) => a.localeCompare(b));
}
`;
  return `import { first } from 'lib${file % 200}';
import second from 'lib${(file * 7 + 1) % 200}';
import * as previous from './f${file < projects ? file + projects : file - projects}';

export interface Input${file} {
  id: string;
  items: { name: string; size: number }[];
}
${range(7).map(step).join('')}`;
}

/** On a branch, with `changed` files edited. The first of them takes up chalk. */
function changedWorkspace(
  size: { projects: number; files: number; changed: number },
  directions: object[],
  more: Files = {},
): NxWorkspace {
  const { projects, files, changed } = size;
  const workspace = nxWorkspace();
  // A large commit would start git's housekeeping in the background, during the timing.
  for (const setting of ['gc.autoDetach', 'maintenance.autoDetach'])
    workspace.git('config', setting, 'false');
  workspace.commit({
    'nx.json': { analytics: false, defaultBase: 'main', plugins: ['skf/plugin'] },
    [compassFile]: compassOf(directions),
    ...Object.fromEntries(
      range(projects).map((index) => [
        `packages/p${index}/package.json`,
        { name: `p${index}`, nx: { tags: [`t${index % 5}`] } },
      ]),
    ),
    ...Object.fromEntries(range(files).map((file) => [pathOf(file, projects), sourceOf(file, projects)])),
    ...more,
  });
  const edited = (file: number) =>
    `${file === 0 ? "import chalk from 'chalk';\nchalk.red('a');\n" : ''}${sourceOf(file, projects)}export const more${file} = first('${file}');\n`;
  workspace.git('checkout', '--quiet', '-b', 'change');
  workspace.commit(Object.fromEntries(range(changed).map((file) => [pathOf(file, projects), edited(file)])));
  return workspace;
}

const noChalk = [{ rules: { away: [{ import: 'chalk' }] } }];
const bin = (cwd: string): Command => ({ cwd, argv: [process.execPath, skfBin, 'check-bearing'] });

async function againstPeers(): Promise<void> {
  const peers = await installedPackages('check-bearing', ['dependency-cruiser@17', 'typescript@5', 'fallow']);
  const program = (name: string) => join(peers, 'node_modules/.bin', name);
  const forbidden = [{ name: 'no-chalk', severity: 'error', from: {}, to: { path: 'chalk' } }];
  const { root: cwd } = changedWorkspace({ projects: 35, files: 927, changed: 11 }, noChalk, {
    '.dependency-cruiser.json': { forbidden, options: { doNotFollow: { path: 'node_modules' } } },
  });
  const times = await sideBySide(
    {
      skf: bin(cwd),
      'skf, 20,000 files': bin(
        changedWorkspace({ projects: 1000, files: 20_000, changed: 11 }, noChalk).root,
      ),
      'dependency-cruiser, cold': { cwd, argv: [program('depcruise'), 'packages'], statuses: [1] },
      'fallow audit, warm': {
        cwd,
        argv: [program('fallow'), 'audit', '--base', 'main'],
        statuses: [0, 1],
        env: { DO_NOT_TRACK: '1', FALLOW_TELEMETRY: 'off', FALLOW_UPDATE_CHECK: 'off' },
      },
    },
    slowRounds,
  );
  printTable(
    ['11 of 927 files changed', 'Time', 'CPU s'],
    Object.entries(times).map(([name, time]) => [name, show(time), time.cpuSeconds.toFixed(2)]),
  );
  target(
    'times faster than dependency-cruiser',
    times['dependency-cruiser, cold'].seconds / times.skf.seconds,
    { atLeast: 10 },
  );
  target('times faster than fallow', times['fallow audit, warm'].seconds / times.skf.seconds, { atLeast: 2 });
}

/** Every kind of matcher, every direction with every file in scope, and every file matched by two of them. */
function manyDirections(): object[] {
  const second = (index: number) =>
    [
      { text: `FLAG_${index}` },
      { export: `Old${index}` },
      { code: `old${index}($$$)`, language: 'ts' },
      { dependsOn: `p${index % 100}` },
      { path: `**/*.old${index}` },
    ][index % 5];
  return range(200).map((index) => ({
    priority: 'medium',
    rules: {
      scope: ['packages/**', '!**/*.md'],
      toward: [{ import: `new${index}` }],
      away: [{ import: `lib${index}` }, second(index)],
    },
  }));
}

const sizes = {
  small: { projects: 10, files: 50, changed: 50 },
  large: { projects: 100, files: 500, changed: 500 },
  'ten times large': { projects: 1000, files: 5000, changed: 5000 },
};

/** Under Nx the peak is that of the largest of its processes. */
async function bySize(): Promise<void> {
  const times = [];
  for (const [name, size] of Object.entries(sizes)) {
    const { root, nxBin, commit } = changedWorkspace(size, manyDirections());
    const nx: Command = {
      cwd: root,
      argv: [nxBin, 'affected', '-t', 'check-bearing', '--base=main', '--head=HEAD'],
      // Another head, so that no task is replayed.
      prepare: () => commit(),
    };
    times.push({
      input: `${name}: ${size.changed} changed files in ${size.projects} projects`,
      bin: await measure(bin(root), slowRounds),
      nx: await measure(nx, size.changed > 1000 ? 1 : slowRounds),
    });
  }
  console.log();
  printTable(
    ['200 directions', 'The bin', 'CPU s', 'nx affected, uncached'],
    times.map(({ input, bin, nx }) => [input, show(bin), bin.cpuSeconds.toFixed(2), show(nx)]),
  );
  const { seconds = NaN, peakMb = NaN } = times.at(-1)?.bin ?? {};
  target('seconds for 5,000 changed files', seconds, { under: 10 });
  target('MB for 5,000 changed files', peakMb, { under: 500 });
}

/** Workspaces that differ only in their plugin. */
function workspaceWith(plugin: string, projects: number): NxWorkspace {
  const targets = { other: { executor: 'nx:noop' }, nothing: { executor: 'no-op:nothing', cache: true } };
  return changedWorkspace({ projects, files: 2 * projects, changed: projects }, noChalk, {
    ...Object.fromEntries(range(projects).map((index) => [`packages/p${index}/project.json`, { targets }])),
    'nx.json': { analytics: false, defaultBase: 'main', plugins: [plugin] },
    ...noOpPlugin,
  });
}

async function underNx(projects: number): Promise<void> {
  const skf = workspaceWith('skf/plugin', projects);
  const floor = workspaceWith('no-op/floor', projects);
  const noOp = workspaceWith('no-op/plugin', projects);
  const edits = () =>
    Object.fromEntries(
      range(projects).map((index) => [`packages/p${index}/edit.txt`, String(Math.random())]),
    );
  try {
    for (const NX_DAEMON of ['false', 'true']) {
      const nx = ({ root, nxBin }: NxWorkspace, ...args: string[]): Command => ({
        cwd: root,
        argv: [nxBin, ...args],
        env: { NX_DAEMON },
      });
      const other = (workspace: NxWorkspace) => nx(workspace, 'run', 'p0:other');
      const uncached = (workspace: NxWorkspace, name: string): Command => ({
        ...nx(workspace, 'run-many', '-t', name),
        prepare: () => writeFiles(workspace.root, edits()),
      });
      // 30 ms is within the noise of a few rounds. The first also starts the daemon, and the median leaves it out.
      const unrelated = await sideBySide(
        { skf: other(skf), floor: other(floor), noOp: other(noOp) },
        5 * rounds,
      );
      const all = await sideBySide(
        { skf: uncached(skf, 'check-bearing'), noOp: uncached(noOp, 'nothing') },
        projects > 100 ? 1 : slowRounds,
      );
      console.log();
      printTable(
        [`${projects} projects, NX_DAEMON=${NX_DAEMON}`, 'skf', 'floor', 'no-op'],
        [
          ['an unrelated target', ...Object.values(unrelated).map(show)],
          ['every project changed, uncached', show(all.skf), '', show(all.noOp)],
        ],
      );
      if (projects === 100) target('times a no-op batch', all.skf.seconds / all.noOp.seconds, { under: 1.5 });
      const addedTo = ({ seconds }: Measurement) => 1000 * (unrelated.skf.seconds - seconds);
      target('ms added to an unrelated command, beyond a plugin that does nothing', addedTo(unrelated.noOp), {
        under: 30,
      });
      console.log(`       of which beyond the floor: ${addedTo(unrelated.floor).toFixed(0)}`);
    }
  } finally {
    for (const { nx } of [skf, floor, noOp]) await nx(['daemon', '--stop']);
  }
}

/** SKF_BENCH_PARTS picks some of: peers, sizes, nx100, nx1000. */
export async function benchmark(): Promise<void> {
  const parts = {
    peers: againstPeers,
    sizes: bySize,
    nx100: () => underNx(100),
    nx1000: () => underNx(1000),
  };
  const wanted = process.env['SKF_BENCH_PARTS']?.split(',');
  for (const [name, part] of Object.entries(parts)) if (wanted?.includes(name) ?? true) await part();
}
