// Every feature, through Nx and through the bin, in one workspace at three sizes.
import { tempFolder, writeFiles } from '@skf/testing/folders';
import { mustRun } from '@skf/testing/programs';
import { npmRegistry } from '@skf/testing/registries';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { forkiAnswers } from './forki-answers';
import { range, workspaceWithHistory } from './generated-history';
import { npmLibrary, pythonLibrary, rustLibrary } from './generated-libraries';
import { sideBySide, type Command, type Measurement } from './measure';
import { printTable, show, target } from './report';

const sizeAt = (scale: number) => ({
  projects: 10 * scale,
  files: 100 * scale,
  commits: 10 * scale,
  dependencies: 3 * scale,
  exports: 200 * scale,
  decisions: 500 * scale,
});
type Size = ReturnType<typeof sizeAt>;

const words = (line: string) => line.split(' ');

/** Each is the arguments of `nx`, or of the bin. */
const features: Record<string, { nx: string[] } | { bin: string[] }> = {
  'A generator that does nothing': { nx: words('g no-op:nothing') },
  'setup-forge': { nx: words('g skf:setup-forge') },
  ...Object.fromEntries(
    Object.entries({
      npm: 'package-0',
      Python: './libs/snake',
      Rust: './libs/crab',
      '--all': '--all',
    }).flatMap(([label, subject]) => [
      [`quick-skill, ${label}`, { nx: ['g', 'skf:quick-skill', subject, '--offline'] }],
      [`quick-skill, ${label}, bin`, { bin: ['quick-skill', subject, '--offline'] }],
    ]),
  ),
  'sync:check': { nx: ['sync:check'] },
  'audit-skill --against': { nx: words('g skf:audit-skill package-0 --against 2.0.0') },
  'drop-skill': { nx: words('g skf:drop-skill package-0') },
  'chart-course': { nx: words('g skf:chart-course') },
  'check-bearing, every project': { nx: words('run-many -t check-bearing --skip-nx-cache') },
  'check-bearing, bin': { bin: ['check-bearing'] },
  'check-bearing, the picture, bin': { bin: words('check-bearing --format html') },
  'forge-compass': { nx: ['g', 'skf:forge-compass', 'A canvas app with an agent'] },
  remember: { nx: ['g', 'skf:remember', 'We use pnpm.'] },
  forki: { nx: ['g', 'skf:forki', 'pino vs winston', '--answers', 'answers.yaml'] },
  'forge --project': {
    nx: [
      'g',
      'skf:forge',
      'finish the retry logic',
      ...words('--adapter claude-session --project p1 --offline'),
    ],
  },
};

/** Set up, with skills and a compass, on a branch that changes a tenth of the files. */
async function workspaceOf(size: Size, env: Command['env']) {
  const workspace = workspaceWithHistory(size.commits, size.files, size.projects);
  const { root: cwd, nxBin, git, commit } = workspace;
  const names = range(size.dependencies).map((n) => `package-${n}`);
  for (const name of names)
    writeFiles(
      join(cwd, 'node_modules', name),
      npmLibrary(name, '1.0.0', name === names[0] ? size.exports : 30),
    );
  writeFiles(join(cwd, 'libs/snake'), pythonLibrary(size.exports));
  writeFiles(join(cwd, 'libs/crab'), rustLibrary(size.exports));
  const manifest = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8')) as object;
  commit({
    'package.json': { ...manifest, dependencies: Object.fromEntries(names.map((name) => [name, '1.0.0'])) },
    'answers.yaml': forkiAnswers,
    'forge-memory/decisions.md': range(size.decisions)
      .map((n) => `## 2026-01-01 lib${n} over pkg${n}\nOne library is cheaper to run.\n`)
      .join('\n'),
  });
  for (const step of ['setup-forge', 'quick-skill --all --offline', 'chart-course --accept all'])
    await mustRun(nxBin, words(`g skf:${step}`), { cwd, env });
  commit();
  git('checkout', '--quiet', '-b', 'change');
  const edited = range(size.files / 10).map((file) => `libs/p${file % size.projects}/f${file}.ts`);
  commit(Object.fromEntries(edited.map((path) => [path, `${readFileSync(join(cwd, path))}red('new');\n`])));
  return workspace;
}

async function measureAt(size: Size): Promise<Record<string, Measurement>> {
  const registry = await npmRegistry();
  registry.publish(
    { name: 'package-0', version: '2.0.0' },
    npmLibrary('package-0', '2.0.0', size.exports, 'width'),
  );
  const env = { npm_config_registry: registry.url, SKF_CACHE_DIR: tempFolder() };
  const { root: cwd, nxBin, git } = await workspaceOf(size, env);
  const commands = Object.entries(features).map(([name, feature]): [string, Command] => [
    name,
    {
      cwd,
      env,
      argv: 'nx' in feature ? [nxBin, ...feature.nx] : [join(cwd, 'node_modules/.bin/skf'), ...feature.bin],
      prepare: () => [git('reset', '--hard'), git('clean', '-fd')],
    },
  ]);
  return sideBySide(Object.fromEntries(commands), 3).finally(registry.close);
}

export async function benchmark(): Promise<void> {
  const sizes = [1, 10, 100].map(sizeAt);
  const results: Record<string, Measurement>[] = [];
  for (const size of sizes) results.push(await measureAt(size));
  const at = (index: number, name: string) => results[index]?.[name] as Measurement;
  const names = Object.keys(features);
  printTable(
    ['', 'Small', 'Large', 'Ten times as large'],
    [
      ...(Object.keys(sizeAt(1)) as (keyof Size)[]).map((key) => [key, ...sizes.map((size) => size[key])]),
      ...names.map((name) => [name, ...sizes.map((_, index) => show(at(index, name)))]),
    ],
  );
  for (const key of ['seconds', 'peakMb'] as const) {
    const growth = (name: string) => at(2, name)[key] / at(1, name)[key];
    const [worst = ''] = names.toSorted((a, b) => growth(b) - growth(a));
    target(`steepest growth in ${key} for ten times the input (${worst})`, growth(worst), { under: 10 });
  }
}
