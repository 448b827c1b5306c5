import { writeFiles } from '@skf/testing/folders';
import { mustRun, run } from '@skf/testing/programs';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { corpusFolder } from './npm-packages';

const folder = corpusFolder('crates');
const archives = join(folder, 'archives');
export const registry = join(folder, 'usr/share/cargo/registry');
export const cargoEnv = { CARGO_TARGET_DIR: join(folder, 'target'), CARGO_NET_OFFLINE: 'true' };

/** Unpacks Debian's source of the crate and of all that its features need. Nothing is installed. */
async function unpack(name: string): Promise<void> {
  mkdirSync(join(archives, 'partial'), { recursive: true });
  const before = new Set(readdirSync(archives));
  const options = [
    '--yes',
    '--download-only',
    '--no-install-recommends',
    '-oDebug::NoLocking=1',
    `-oDir::Cache::archives=${archives}`,
  ];
  await mustRun('apt-get', ['install', ...options, `^librust-${name.replaceAll('_', '-')}(\\+.*)?-dev$`], {
    cwd: folder,
  });
  for (const archive of readdirSync(archives).filter(
    (file) => file.startsWith('librust-') && !before.has(file),
  ))
    await mustRun('dpkg', ['--extract', join(archives, archive), folder], { cwd: folder });
}

/** The folder of the newest version. */
export const crateFolder = (name: string) =>
  join(
    registry,
    readdirSync(registry)
      .filter((entry) => entry.replace(/-\d+\.\d+\.\d.*/, '') === name)
      .sort(new Intl.Collator('en', { numeric: true }).compare)
      .at(-1) ?? name,
  );

const needsNightly =
  /nightly|unstable|simd|rustc|^(core|pattern|specialization|doc|compiler_builtins)$|^(release_)?max_level/;

/** A locked Cargo project that depends on the crate: with every stable feature if that builds, else the default ones. */
export async function projectUsing(name: string): Promise<string> {
  const cwd = join(folder, 'projects', name);
  if (existsSync(join(cwd, 'builds'))) return cwd;
  await unpack(name);
  const manifest = parse(readFileSync(join(crateFolder(name), 'Cargo.toml'), 'utf8')) as {
    package: { version: string };
    features?: object;
    dependencies?: Record<string, { optional?: boolean }>;
  };
  // An optional dependency is a feature too, unless a feature names it with `dep:`.
  const optional = Object.entries(manifest.dependencies ?? {}).filter(
    ([key, { optional }]) => optional && !JSON.stringify(manifest.features ?? {}).includes(`dep:${key}"`),
  );
  const offered = [...Object.keys(manifest.features ?? {}), ...optional.map(([key]) => key)];
  for (const features of [offered.filter((one) => !needsNightly.test(one)), []]) {
    writeFiles(cwd, {
      'Cargo.toml': stringify({
        package: { name: 'user', version: '0.0.0', edition: '2021' },
        dependencies: { [name]: { version: `=${manifest.package.version}`, features } },
      }),
      'Cargo.lock': null,
      '.cargo/config.toml': stringify({
        source: { 'crates-io': { 'replace-with': 'debian' }, debian: { directory: registry } },
      }),
      'src/lib.rs': '',
    });
    const { status } = await (features.length > 0 ? run : mustRun)('cargo', ['check'], {
      cwd,
      env: cargoEnv,
    });
    if (status === 0) break;
  }
  writeFiles(cwd, { builds: '' });
  return cwd;
}
