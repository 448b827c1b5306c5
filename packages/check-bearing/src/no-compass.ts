import { defaultCompass } from '@skf/core/compass/defaults';
import { SkfError } from '@skf/core/errors';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Git } from './git/git';

/** Neither tree has a compass. That is an error for the bin, and no concern of an inferred target. */
export class NoCompass extends SkfError {
  constructor(file: string) {
    super(`There is no compass at ${file}.`, 'Create one with: nx g skf:chart-course');
  }
}

/**
 * A workspace with no trace of a compass is not asked for a base, or even for a repository. A change can make
 * `file` a path that never had one, so the usual place and any that nx.json ever named are traces too.
 */
export async function neverHad(git: Git, file: string): Promise<boolean> {
  const lastCommit = (...filter: string[]) =>
    git.run(['log', '-1', '--all', '--no-show-signature', '--format=%H', ...filter]).catch(() => '');
  return (
    !existsSync(resolve(git.root, file)) &&
    !(await lastCommit('--', file, defaultCompass)) &&
    !(await lastCommit('--no-textconv', '-S"compass":', '--', 'nx.json'))
  );
}
