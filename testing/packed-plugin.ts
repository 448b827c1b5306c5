import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkout, mustRun } from './programs';

export const nxVersions = { 23: '23.3.2', 24: '24.0.6' };
export type NxMajor = keyof typeof nxVersions;

const digest = (data: string | Buffer) => createHash('sha256').update(data).digest('hex').slice(0, 12);

// Kept between runs, so that only skf itself is installed again.
const home = join(tmpdir(), `skf-packed-${digest(checkout)}`);
export const tarball = join(home, 'skf.tgz');
export const installFolder = (nx: NxMajor) => join(home, `nx-${nx}`);

/** Packs the current build and installs the tarball, outside the checkout, beside each supported Nx. */
export async function installPackedPlugin(majors: NxMajor[] = [23, 24]): Promise<void> {
  mkdirSync(home, { recursive: true });
  const packed = await mustRun('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', home], {
    cwd: checkout,
  });
  renameSync(join(home, packed.stdout.trim()), tarball);
  await Promise.all(majors.map(installBesideNx));
}

async function installBesideNx(nx: NxMajor): Promise<void> {
  const cwd = installFolder(nx);
  // npm reinstalls a local tarball only when its name changes.
  const bytes = readFileSync(tarball);
  const name = `packed/${digest(bytes)}.tgz`;
  if (existsSync(join(cwd, name)) && existsSync(join(cwd, 'node_modules/skf'))) return;
  rmSync(join(cwd, 'packed'), { recursive: true, force: true });
  mkdirSync(join(cwd, 'packed'), { recursive: true });
  writeFileSync(join(cwd, name), bytes);
  const devDependencies = { nx: nxVersions[nx], '@nx/devkit': nxVersions[nx], skf: `file:${name}` };
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ private: true, devDependencies }));
  await mustRun('npm', ['install', '--prefer-offline'], { cwd });
}
