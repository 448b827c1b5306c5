import { SkfError } from '@skf/core/errors';
import { httpGet, isAbsent, type HttpRequest } from '@skf/core/http';
import { withProgress } from '@skf/core/terminal';
import { readBytes } from '@skf/core/text-file';
import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { archiveLimits, unpackArchive } from './archive';
import { NotCached } from './registry-errors';
import { withoutSecrets } from './repository-url';
import { cachedAnswer, cachedFolder } from './source-cache';
import type { Workspace } from './workspace';

export interface Download {
  /** Such as `zod@4.1.0`. */
  label: string;
  /** An http or file URL, or a path. */
  url: string;
  integrity?: string;
  /** Gets the bytes from an http URL, where a plain request will not do. Undefined for "no such file". */
  get?(limits: HttpRequest): Promise<Buffer | undefined>;
}

const digest = (algorithm: string, bytes: Buffer) =>
  `${algorithm}-${createHash(algorithm).update(bytes).digest('base64')}`;

/** Of the stated checksums, those that count: the ones by the strongest algorithm. */
function strongest(integrity = ''): { algorithm: string; accepted: string[] } {
  const stated = integrity.split(/\s+/).filter(Boolean);
  for (const algorithm of ['sha512', 'sha384', 'sha256', 'sha224', 'sha1', 'md5']) {
    const accepted = stated.filter((one) => one.startsWith(`${algorithm}-`));
    if (accepted.length > 0) return { algorithm, accepted };
  }
  return { algorithm: 'sha256', accepted: stated };
}

export async function bodyAt(url: string, request: HttpRequest): Promise<Buffer | undefined> {
  if (!isRemote(url)) return readBytes(url.startsWith('file:') ? fileURLToPath(url) : url, request.maxBytes);
  const { status, body } = await httpGet(url, request);
  return isAbsent(status) ? undefined : body;
}

export const isRemote = (url: string) => /^https?:/i.test(url);

async function archiveBytes({ label, url, get }: Download, workspace: Workspace): Promise<Buffer> {
  if (workspace.offline && isRemote(url)) throw new NotCached(label);
  const limits = {
    service: `The server of ${label}`,
    timeoutMs: 600_000,
    maxBytes: archiveLimits.packedBytes,
  };
  const bytes = await withProgress(`Downloading ${label}`, () =>
    get && isRemote(url) ? get(limits) : bodyAt(url, limits),
  );
  if (bytes) return bytes;
  throw new SkfError(
    `The archive of ${label} is missing (${withoutSecrets(url)}).`,
    'Check that this version is still published and that you have access to it.',
  );
}

/** The archive's files in the cache, which is addressed by checksum. Nothing is unpacked before it is verified. */
export async function unpacked(download: Download, workspace: Workspace) {
  const { label, url } = download;
  const { algorithm, accepted } = strongest(download.integrity);
  let received: Promise<Buffer> | undefined;
  const receive = () => (received ??= archiveBytes(download, workspace));
  const measure = async () => digest(algorithm, await receive());
  const verify = (found: string, expected: string[]) => {
    if (expected.length === 0 || expected.includes(found)) return found;
    throw new SkfError(
      `The archive of ${label} fails its checksum: expected ${expected[0]}, got ${found}.`,
      'It was cut short or altered. Try again, and if that fails too, tell whoever runs its registry.',
    );
  };
  const identify = async () =>
    (isRemote(url) &&
      (await cachedAnswer(
        { key: `${label} ${algorithm} ${withoutSecrets(url)}`, label },
        workspace,
        measure,
      ))) ||
    measure();
  const integrity = (accepted.length === 1 && accepted[0]) || verify(await identify(), accepted);
  const folder = await cachedFolder(integrity, workspace, async (draft) => {
    verify(await measure(), [integrity]);
    await unpackArchive(await receive(), draft, label);
  });
  const isUnverified = accepted.length === 0 && isRemote(url);
  return { folder, integrity, notes: isUnverified ? [`${label} has no published checksum to verify.`] : [] };
}
