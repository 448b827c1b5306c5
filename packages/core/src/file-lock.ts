import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cacheFolder } from './cache-folder';
import { errorCode, fileError, SkfError } from './errors';

/** Runs a read, edit and write of `path` while no other skf process does. The lock leaves no file in the workspace. */
export async function withLock<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  const { lock } = await import('proper-lockfile');
  const name = join(cacheFolder('locks'), createHash('sha256').update(resolve(path)).digest('hex'));
  let release: () => Promise<void>;
  try {
    mkdirSync(cacheFolder('locks'), { recursive: true });
    const retries = { retries: 600, minTimeout: 10, maxTimeout: 100, randomize: true };
    release = await lock(name, { realpath: false, stale: 20_000, retries });
  } catch (error) {
    if (errorCode(error) !== 'ELOCKED') throw fileError('write', cacheFolder('locks'), error);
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
