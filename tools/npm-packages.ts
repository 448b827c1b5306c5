import { mustRun } from '@skf/testing/programs';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Where peers and real packages are kept between runs, outside the checkout. */
export const corpusFolder = (name: string) => join(tmpdir(), 'skf-corpus', name);

/** A folder with these npm packages installed and none of their scripts run. */
export async function installedPackages(name: string, specs: string[]): Promise<string> {
  const cwd = corpusFolder(name);
  const stamp = join(cwd, 'installed.txt');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === specs.join('\n')) return cwd;
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ name, private: true }));
  await mustRun('npm', ['install', '--ignore-scripts', '--legacy-peer-deps', '--save-exact', ...specs], {
    cwd,
  });
  writeFileSync(stamp, specs.join('\n'));
  return cwd;
}
