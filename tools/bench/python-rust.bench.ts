// The whole `skf quick-skill` process on Python packages beside griffe, and on Rust crates.
import { tempFolder } from '@skf/testing/folders';
import { installFolder } from '@skf/testing/packed-plugin';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pythonEnvironment } from '../conda-packages';
import { projectUsing } from '../debian-crates';
import { geometricMean, measure, sideBySide, type Command } from './measure';
import { printTable, showWithCpu, target } from './report';

const named = ['requests', 'click', 'httpx', 'pydantic', 'flask', 'rich'];
/** Small, large and ten times as large. skf was not tuned to them. */
const untuned = ['itsdangerous', 'aiohttp', 'django'];
const crates = ['serde_json', 'anyhow', 'regex', 'clap', 'chrono', 'tokio'];

/** Each run starts without the skill, so that it writes every file. */
const skf = (cwd: string, name: string, env = {}): Command => ({
  argv: [
    process.execPath,
    join(installFolder(24), 'node_modules/.bin/skf'),
    'quick-skill',
    name,
    '--offline',
  ],
  cwd,
  env,
  prepare: () => rmSync(join(cwd, 'skills'), { recursive: true, force: true }),
});

async function besideGriffe(packages: string[]) {
  const [prefix, cwd] = [await pythonEnvironment(['griffe=2', ...packages]), tempFolder()];
  const rows = [];
  for (const name of packages) {
    const dump = [join(prefix, 'bin/griffe'), 'dump', name, '--output', 'griffe.json'];
    const measured = await sideBySide({
      skf: skf(cwd, `pypi:${name}`, { CONDA_PREFIX: prefix, VIRTUAL_ENV: undefined }),
      // Without these options, griffe does not follow re-exports, say what is public or read docstrings.
      full: { argv: [...dump, '--resolve-aliases', '--full', '--docstyle', 'auto'], cwd },
      bare: { argv: dump, cwd },
    });
    rows.push({ name, ...measured });
  }
  printTable(
    ['Package', 'skf', 'griffe, with re-exports and docstrings', 'griffe, bare dump'],
    rows.map(({ name, skf, full, bare }) => [name, ...[skf, full, bare].map(showWithCpu)]),
  );
  return rows;
}

async function python(): Promise<void> {
  await besideGriffe(untuned);
  const rows = await besideGriffe(named);
  for (const [peer, label] of [
    ['full', 'with re-exports and docstrings'],
    ['bare', 'bare dump'],
  ] as const)
    target(
      `times faster than griffe, ${label}`,
      geometricMean(rows.map((row) => row[peer].seconds / row.skf.seconds)),
      { atLeast: 2 },
    );
  target('peak MB on Python packages', Math.max(...rows.map((row) => row.skf.peakMb)), { under: 150 });
}

async function rust(): Promise<void> {
  const rows = [];
  for (const name of crates)
    rows.push({ name, ...(await measure(skf(await projectUsing(name), `crates:${name}`), 3)) });
  printTable(
    ['Crate', 'skf'],
    rows.map((row) => [row.name, showWithCpu(row)]),
  );
  target('peak MB on crates', Math.max(...rows.map((row) => row.peakMb)), { under: 150 });
}

export async function benchmark(): Promise<void> {
  await python();
  console.log();
  await rust();
}
