import { tempFolder, type Files } from '@skf/testing/folders';
import { checkout, mustRun } from '@skf/testing/programs';
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { printTable, target } from './report';

const range = (length: number) => Array.from({ length }, (_, at) => at);
const mapOf = <Value>(keys: string[], value: (key: string) => Value) =>
  Object.fromEntries(keys.map((key) => [key, value(key)]));

const packages = range(2000).map((at) => `dep-${at}`);
const direct = packages.slice(0, 200);
const projects = range(100).map((at) => `libs/lib-${at}`);
const usedBy = (project: string) =>
  range(20).map((at) => `dep-${(projects.indexOf(project) * 7 + at) % 200}`);
const indirect = ['dep-1997', 'dep-1998', 'dep-1999'];
const integrity = `sha512-${'A'.repeat(86)}==`;

const pnpmLock = {
  lockfileVersion: '9.0',
  importers: mapOf(projects, (project) => ({
    dependencies: mapOf(usedBy(project), () => ({ specifier: '^1.0.0', version: '1.2.0' })),
  })),
  packages: mapOf(
    packages.map((name) => `${name}@1.2.0`),
    () => ({ resolution: 'RESOLUTION', engines: 'ENGINES' }),
  ),
  snapshots: mapOf(
    packages.map((name) => `${name}@1.2.0`),
    () => ({ dependencies: mapOf(indirect, () => '1.2.0') }),
  ),
};

const lockfiles: Files = {
  'package-lock.json': {
    packages: mapOf(
      packages.map((name) => `node_modules/${name}`),
      () => ({ version: '1.2.0', integrity, dependencies: mapOf(indirect, () => '^1.0.0') }),
    ),
  },
  'pnpm-lock.yaml': stringify(pnpmLock)
    .replaceAll('RESOLUTION', `{integrity: ${integrity}}`)
    .replaceAll('ENGINES', "{node: '>=18'}"),
  'yarn.lock': stringify(
    mapOf(
      packages.map((name) => `${name}@npm:^1.0.0`),
      (key) => ({
        version: '1.2.0',
        resolution: key.replace('^1.0.0', '1.2.0'),
        dependencies: mapOf(indirect, () => 'npm:^1.0.0'),
        checksum: '0'.repeat(128),
      }),
    ),
    { lineWidth: 0 },
  ),
};

const tomlLock = (entry: (name: string) => string) =>
  packages.map((name) => `[[package]]\nname = "${name}"\nversion = "1.2.0"\n${entry(name)}\n`).join('\n');
const wheel = (name: string, at: number) =>
  `{ url = "https://files.invalid/${name}-1.2.0-cp3${at}-abi3-linux_x86_64.whl", hash = "sha256:${'0'.repeat(64)}" },\n`;

/** One project with 200 dependencies, out of 2,000 locked packages. */
const otherWorkspaces: Record<string, Files> = {
  'uv.lock': {
    'pyproject.toml': `[project]\nname = "app"\ndependencies = ${JSON.stringify(direct)}`,
    'uv.lock': tomlLock(
      (name) =>
        `source = { registry = "https://index.invalid" }\nwheels = [${range(8)
          .map((at) => wheel(name, at))
          .join('')}]`,
    ),
  },
  'Cargo.lock': {
    'Cargo.toml': `[package]\nname = "app"\n[dependencies]\n${direct.map((name) => `${name} = "1"`).join('\n')}`,
    'Cargo.lock': tomlLock(
      () =>
        `source = "sparse+https://index.invalid"\nchecksum = "${'0'.repeat(64)}"\ndependencies = ${JSON.stringify(indirect)}`,
    ),
  },
};

/** 100 projects with 20 dependencies each, out of 2,000 locked packages. */
const workspaceWith = (lockfile: string) =>
  tempFolder({
    [lockfile]: lockfiles[lockfile] ?? null,
    'package.json': { workspaces: ['libs/*'] },
    'projects.json': mapOf(projects, (project) => project),
    ...mapOf(
      direct.map((name) => `node_modules/${name}/package.json`),
      (file) => ({ name: file.split('/')[1], version: '1.2.0', main: 'index.js' }),
    ),
    ...mapOf(
      projects.map((project) => `${project}/package.json`),
      (file) => ({
        name: file.split('/')[1],
        dependencies: mapOf(usedBy(file.replace('/package.json', '')), () => '^1.0.0'),
      }),
    ),
  });

export async function benchmark(): Promise<void> {
  const probe = join(checkout, 'tmp/sources-probe.js');
  const { dependencies } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8')) as Record<
    string,
    object
  >;
  await build({
    entryPoints: [join(__dirname, 'sources-probe.ts')],
    outfile: probe,
    bundle: true,
    platform: 'node',
    external: Object.keys({ ...dependencies }),
    supported: { 'dynamic-import': false },
  });
  const medianMs = async (cwd: string, call: string) => {
    const times: number[] = [];
    while (times.length < 5) times.push(Number((await mustRun('node', [probe, call], { cwd })).stdout));
    return Math.round(times.sort((a, b) => a - b)[2] ?? NaN);
  };
  const rows: [string, ...number[]][] = [];
  for (const lockfile of Object.keys(lockfiles)) {
    const cwd = workspaceWith(lockfile);
    const times = [];
    for (const call of ['rows', 'discovery', 'one', 'hundred']) times.push(await medianMs(cwd, call));
    rows.push([lockfile, ...times]);
  }
  for (const [lockfile, files] of Object.entries(otherWorkspaces))
    rows.push([lockfile, await medianMs(tempFolder({ ...files, 'projects.json': {} }), 'rows')]);
  printTable(
    ['Lockfile', 'List dependencies, ms', 'Find projects, ms', 'Resolve 1, ms', 'List and resolve 100, ms'],
    rows,
  );
  for (const [lockfile, listing = NaN] of rows)
    target(`ms to list the dependencies in ${lockfile}`, listing, { under: 120 });
}
