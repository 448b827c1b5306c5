import { SkfError } from '@skf/core/errors';
import { withProgress } from '@skf/core/terminal';
import { createHash } from 'node:crypto';
import { unpackArchive } from './archive';
import { cachedAnswer, cachedFolder, notCached } from './source-cache';
import type { Workspace } from './workspace';

export interface Download {
  label: string;
  url: string;
  integrity?: string;
  /** The archive is on this machine, so `--offline` does not stop it. */
  isLocal?: boolean;
  bytes(): Promise<Buffer>;
}

export const integrityOf = (algorithm: string, hex: string | undefined) =>
  hex ? `${algorithm}-${Buffer.from(hex, 'hex').toString('base64')}` : undefined;

const digest = (algorithm: string, bytes: Buffer) =>
  `${algorithm}-${createHash(algorithm).update(bytes).digest('base64')}`;

/** Of several checksums for one archive, the one that counts. */
const strongest = (integrity: string) =>
  ['sha512', 'sha384', 'sha256', 'sha1', 'md5']
    .map((algorithm) => integrity.split(/\s+/).find((one) => one.startsWith(`${algorithm}-`)))
    .find(Boolean) ?? integrity;

/** The archive's files in the cache, which is addressed by checksum. Nothing is unpacked before it is verified. */
export async function unpacked(
  download: Download,
  workspace: Workspace,
): Promise<{ folder: string; integrity: string; notes: string[] }> {
  const { label, url, isLocal } = download;
  let received: Promise<Buffer> | undefined;
  const receive = () => {
    if (workspace.offline && !isLocal) throw notCached(label);
    return (received ??= withProgress(`Downloading ${label}`, download.bytes));
  };
  const measure = async () => digest('sha512', await receive());
  const stated = download.integrity && strongest(download.integrity);
  const integrity =
    stated ||
    (!isLocal && (await cachedAnswer({ key: url, label }, workspace, measure))) ||
    (await measure());
  const folder = await cachedFolder(integrity, async (draft) => {
    const bytes = await receive();
    const found = digest(/^(sha(1|256|384|512)|md5)(?=-)/.exec(integrity)?.[0] ?? 'sha512', bytes);
    if (found !== integrity) {
      throw new SkfError(
        `The archive of ${label} fails its checksum: expected ${integrity}, got ${found}.`,
        'It was cut short or altered. Try again, and if it persists, tell whoever runs the registry.',
      );
    }
    await unpackArchive(bytes, draft, label);
  });
  const notes = stated || isLocal ? [] : [`No checksum is published for ${label}, so none was verified.`];
  return { folder, integrity, notes };
}
