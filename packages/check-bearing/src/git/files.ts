import { fileError, SkfError } from '@skf/core/errors';
import { decodeText, megabyte, readBytes } from '@skf/core/text-file';
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from './git';

/** A regular file: links and submodules have no text to match. Without a blob it is the file on disk. */
export interface FileVersion {
  path: string;
  /** An object id, or any other name that git has for the content. */
  blob?: string;
}

export const sizeLimit = 64 * megabyte;
const batchSize = 16 * megabyte;

export const isRegular = (mode: string) => mode.startsWith('100');

export async function filesAt(git: Git, commit: string): Promise<FileVersion[]> {
  const listing = await git.run(['ls-tree', '-r', '-z', commit]);
  const files: FileVersion[] = [];
  for (const entry of listing.split('\0')) {
    const tab = entry.indexOf('\t');
    if (isRegular(entry)) files.push({ path: entry.slice(tab + 1), blob: entry.slice(12, tab) });
  }
  return files;
}

/** A path in a commit, or on disk, whether or not it exists there. */
export const versionAt = (commit: string | undefined, path: string): FileVersion => ({
  path,
  blob: commit && `${commit}:./${path}`,
});

/** Git's own test for a binary is a NUL near the start. A script may hold one in a string. */
function textOf({ path }: FileVersion, bytes: Buffer): string | undefined {
  const isBinary = bytes.subarray(0, 8000).includes(0);
  const text = isBinary && !/\.([cm]?[jt]sx?|py|rs)$/.test(path) ? undefined : decodeText(bytes);
  return isBinary && text?.includes('\ufffd') ? undefined : text?.replaceAll('\r\n', '\n');
}

/**
 * Each file's text with LF line ends, in no set order, a batch in memory at a time. The text is undefined for
 * a binary and for a path that does not exist; `tooLarge` hears of a file past the size limit.
 */
export async function* readTexts<Version extends FileVersion>(
  git: Git,
  versions: Version[],
  tooLarge?: (version: Version) => void,
): AsyncGenerator<[Version, string | undefined]> {
  const stored = versions.filter(({ blob }) => blob);
  const headers =
    stored.length > 0 ? (await git.run(['cat-file', '--batch-check'], namesOf(stored))).split('\n') : [];
  let batch: Version[] = [];
  let bytes = 0;
  for (const [index, version] of stored.entries()) {
    const size = Number(/ blob (\d+)$/.exec(headers[index] ?? '')?.[1]);
    if (Number.isNaN(size) && !version.blob?.includes(':'))
      throw new SkfError(
        `The repository lacks the content of ${version.path}.`,
        'Repair the clone: git fetch --refetch',
      );
    if (size > sizeLimit) tooLarge?.(version);
    if (!(size <= sizeLimit)) yield [version, undefined];
    else if (batch.push(version) && (bytes += size) > batchSize) {
      yield* readBatch(git, batch);
      [batch, bytes] = [[], 0];
    }
  }
  yield* readBatch(git, batch);

  for (const version of versions.filter(({ blob }) => !blob)) {
    const file = join(git.root, version.path);
    const size = sizeOnDisk(file);
    if (size > sizeLimit) tooLarge?.(version);
    const content = size <= sizeLimit ? readBytes(file, sizeLimit) : undefined;
    yield [version, content && textOf(version, content)];
  }
}

const namesOf = (versions: FileVersion[]) => versions.map(({ blob }) => `${blob}\n`).join('');

function sizeOnDisk(file: string): number {
  try {
    return lstatSync(file, { throwIfNoEntry: false })?.size ?? NaN;
  } catch (error) {
    throw fileError('read', file, error);
  }
}

async function* readBatch<Version extends FileVersion>(
  git: Git,
  versions: Version[],
): AsyncGenerator<[Version, string | undefined]> {
  if (versions.length === 0) return;
  const output = await git.catFile(['--batch'], namesOf(versions));
  let offset = 0;
  for (const version of versions) {
    const start = output.indexOf('\n', offset) + 1;
    const [, type, size] = / (blob|tree) (\d+)\n$/.exec(output.toString('latin1', offset, start)) ?? [];
    offset = size ? start + Number(size) + 1 : start;
    yield [version, type === 'blob' ? textOf(version, output.subarray(start, offset - 1)) : undefined];
  }
}

/** For settings and other small files, whose size is not asked first: their texts in the order given. */
export async function textsOf(git: Git, versions: FileVersion[]): Promise<(string | undefined)[]> {
  const texts = new Map<FileVersion, string | undefined>();
  const [stored, onDisk] = [versions.filter(({ blob }) => blob), versions.filter(({ blob }) => !blob)];
  for (const reader of [readBatch(git, stored), readTexts(git, onDisk)]) {
    for await (const [version, text] of reader) texts.set(version, text);
  }
  return versions.map((version) => texts.get(version));
}
