import { compassFile, compassOf } from '@skf/testing/compass';
import { writeFiles, type Files } from '@skf/testing/folders';
import { nxWorkspace, type NxWorkspace } from '@skf/testing/nx-workspace';
import { skfBin } from '@skf/testing/programs';
import { join } from 'node:path';
import { installedPackages } from '../npm-packages';
import { measure, sideBySide, type Command } from './measure';
import { noOpPlugin } from './no-op-plugin';
import { printTable, show, target } from './report';

const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const pathOf = (file: number, projects: number) => `packages/p${file % projects}/src/f${file}.ts`;
const rounds = Number(process.env['SKF_BENCH_ROUNDS'] ?? 5);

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
  const workspace = nxWorkspace({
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
    rounds,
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
async function largeChange(): Promise<void> {
  const second = (index: number) =>
    [
      { text: `FLAG_${index}` },
      { export: `Old${index}` },
      { code: `old${index}($$$)`, language: 'ts' },
      { dependsOn: `p${index % 100}` },
      { path: `**/*.old${index}` },
    ][index % 5];
  const directions = range(200).map((index) => ({
    priority: 'medium',
    rules: {
      scope: ['packages/**', '!**/*.md'],
      toward: [{ import: `new${index}` }],
      away: [{ import: `lib${index}` }, second(index)],
    },
  }));
  const time = await measure(
    bin(changedWorkspace({ projects: 100, files: 5000, changed: 5000 }, directions).root),
    Math.min(rounds, 3),
  );
  console.log(`\n5,000 changed files, 200 directions: ${show(time)}, ${time.cpuSeconds.toFixed(2)} s of CPU`);
  target('seconds', time.seconds, { under: 10 });
  target('MB', time.peakMb, { under: 500 });
}

/**
 * The same workspace under skf and under a plugin and a batch executor that do nothing. Nx starts a worker
 * process for any plugin that has a task hook, so the idle plugin is timed with an empty hook and without.
 */
function besideNoOp(projects: number) {
  const size = { projects, files: 2 * projects, changed: projects };
  const other = { executor: 'nx:noop' };
  const configs = (targets: object) =>
    Object.fromEntries(range(projects).map((index) => [`packages/p${index}/project.json`, { targets }]));
  const idle = (hook: string) => {
    const workspace = changedWorkspace(size, noChalk, {
      ...configs({ other, 'check-bearing': { executor: 'no-op:nothing', cache: true } }),
      'nx.json': { analytics: false, plugins: ['no-op/plugin'] },
    });
    const plugin = 'node_modules/no-op/plugin.js';
    writeFiles(workspace.root, { ...noOpPlugin, [plugin]: `${noOpPlugin[plugin] as string}${hook}` });
    return workspace;
  };
  return {
    skf: changedWorkspace(size, noChalk, configs({ other })),
    hook: idle('exports.preTasksExecution = () => {};'),
    noOp: idle(''),
  };
}

async function underNx(projects: number): Promise<void> {
  const { skf, hook, noOp } = besideNoOp(projects);
  const editAll = (root: string) =>
    writeFiles(
      root,
      Object.fromEntries(
        range(projects).map((index) => [`packages/p${index}/edit.txt`, String(Math.random())]),
      ),
    );
  const compare = async (args: string[], NX_DAEMON: string, prepare?: typeof editAll) => {
    const command = ({ root, nxBin }: NxWorkspace): Command => ({
      cwd: root,
      argv: [nxBin, ...args],
      env: { NX_DAEMON },
      prepare: () => prepare?.(root),
    });
    const commands = { skf: command(skf), hook: command(hook), noOp: command(noOp) };
    await sideBySide(commands, 1);
    return sideBySide(commands, rounds);
  };
  try {
    for (const daemon of ['false', 'true']) {
      const all = await compare(['run-many', '-t', 'check-bearing'], daemon, editAll);
      const unrelated = await compare(['run', 'p0:other'], daemon);
      console.log();
      printTable(
        [`${projects} projects, NX_DAEMON=${daemon}`, 'skf', 'no-op with a hook', 'no-op'],
        [
          ['every project changed, uncached', ...Object.values(all).map(show)],
          ['an unrelated target', ...Object.values(unrelated).map(show)],
        ],
      );
      if (projects === 100) target('times a no-op batch', all.skf.seconds / all.noOp.seconds, { under: 1.5 });
      target(
        'ms added to an unrelated command, beyond a plugin that does nothing',
        1000 * (unrelated.skf.seconds - unrelated.noOp.seconds),
        { under: 30 },
      );
    }
  } finally {
    for (const { nx } of [skf, hook, noOp]) await nx(['daemon', '--stop']);
  }
}

/** SKF_BENCH_PARTS picks some of: peers, large, nx100, nx1000. */
export async function benchmark(): Promise<void> {
  const parts = {
    peers: againstPeers,
    large: largeChange,
    nx100: () => underNx(100),
    nx1000: () => underNx(1000),
  };
  const wanted = process.env['SKF_BENCH_PARTS']?.split(',');
  for (const [name, part] of Object.entries(parts)) if (wanted?.includes(name) ?? true) await part();
}
