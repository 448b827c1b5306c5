import { SkfError } from '@skf/core/errors';
import type { Lock } from '../ecosystem';
import { installedPackage } from './installed';

/** Only Bun can read bun.lockb. The installed copy stands in for it, and no range is fetched in its place. */
export const bunBinaryLock =
  (file: string) =>
  (project: string): Lock =>
  (wanted) => {
    if (typeof wanted === 'string' || wanted.pin.version || wanted.pin.place.kind !== 'registry')
      return undefined;
    const installed = installedPackage(wanted.name, project);
    if (installed?.place.kind === 'folder') return installed;
    const refusal = new SkfError(
      `The version of ${wanted.name} is locked in ${file}, a binary file that skf cannot read.`,
      'Run `bun install`, or change to bun.lock with `bun install --save-text-lockfile --frozen-lockfile --lockfile-only`.',
    );
    return { ...wanted.pin, version: installed?.version, refusal };
  };
