import { mustRun } from '@skf/testing/programs';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { corpusFolder } from './npm-packages';

/** The prefix of a conda-forge environment with Python and these packages. Needs micromamba. */
export async function pythonEnvironment(packages: string[]): Promise<string> {
  const prefix = corpusFolder(
    `python-${createHash('sha256').update(packages.join()).digest('hex').slice(0, 8)}`,
  );
  if (!existsSync(join(prefix, 'bin/python'))) {
    const args = [
      'create',
      '--quiet',
      '--yes',
      '--prefix',
      prefix,
      '--channel',
      'conda-forge',
      'python=3.13',
    ];
    await mustRun('micromamba', [...args, ...packages], { cwd: tmpdir() });
  }
  return prefix;
}
