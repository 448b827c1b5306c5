import { createHash } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { errorCode, fileError, SkfError } from './errors';
import { withProgress } from './terminal';

/** Runs a read, edit and write of `path` while no other skf process does. The lock leaves no file in the workspace. */
export async function withLock<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  const { lock } = await import('proper-lockfile');
  const name = join(tmpdir(), `skf-${createHash('sha256').update(resolve(path)).digest('hex')}`);
  let release: () => Promise<void>;
  try {
    const retries = { retries: 600, minTimeout: 10, maxTimeout: 100, randomize: true };
    release = await withProgress(`Waiting for another skf run to finish with ${path}`, () =>
      lock(name, { realpath: false, stale: 20_000, retries }),
    );
  } catch (error) {
    if (errorCode(error) !== 'ELOCKED') throw fileError('write', tmpdir(), error);
    throw new SkfError(
      `Another skf run is still writing ${path}.`,
      'Let it finish, then run the command again.',
    );
  }
  try {
    return await work();
  } finally {
    await release();
  }
}
