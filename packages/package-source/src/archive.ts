import { errorMessage, SkfError } from '@skf/core/errors';
import { megabyte } from '@skf/core/text-file';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const archiveLimits = { packedBytes: 256 * megabyte, bytes: 1024 * megabyte, files: 100_000 };

/** Checks an entry before it is inflated, and returns what writes it, with or without its top folder. */
type Admit = (path: string, size: number) => (content: Uint8Array, dropsTop: boolean) => void;

/** Unpacks a tarball or a zip, without the top folder that wraps it. Only plain files are written, and only inside `folder`. */
export async function unpackArchive(bytes: Buffer, folder: string, label: string): Promise<void> {
  const isZip = bytes.subarray(0, 2).toString() === 'PK';
  const made = new Set<string>();
  let [files, total] = [0, 0];
  const admit: Admit = (path, size) => {
    const steps = path.split(/[\\/]/).filter((step) => step !== '.' && step !== '');
    if (/^([\\/]|[a-z]:)/i.test(path) || steps.some((step) => /^\.\.[. ]*$/.test(step)))
      throw new Error(`its entry ${path} leads out of its folder`);
    if ((total += size) > archiveLimits.bytes)
      throw new Error(`it unpacks to more than the limit of ${archiveLimits.bytes / megabyte} MB`);
    if (++files > archiveLimits.files)
      throw new Error(`it holds more than the limit of ${archiveLimits.files} files`);
    return (content, dropsTop) => {
      const file = join(folder, ...steps.slice(dropsTop && steps.length > 1 ? 1 : 0));
      if (!made.has(dirname(file))) mkdirSync(dirname(file), { recursive: true });
      made.add(dirname(file));
      writeFileSync(file, content);
    };
  };
  try {
    await (isZip ? unzip : untar)(bytes, admit);
    if (files === 0) throw new Error('it holds no files');
  } catch (error) {
    // A full disk is no fault of the archive.
    if (/^(ENOSPC|EDQUOT|EACCES|EROFS)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new SkfError(
      `The archive of ${label} was refused: ${errorMessage(error)}.`,
      'Try another version, or report this to its publisher.',
    );
  }
}

async function unzip(bytes: Buffer, admit: Admit): Promise<void> {
  const { unzipSync } = await import('fflate');
  const writers = new Map<string, ReturnType<Admit>>();
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) =>
    !name.endsWith('/') && Boolean(writers.set(name, admit(name, originalSize)));
  const files = Object.entries(unzipSync(bytes, { filter }));
  // An sdist has one top folder, and a wheel several.
  const isWrapped = new Set(files.map(([name]) => name.split('/')[0])).size === 1;
  for (const [name, content] of files) writers.get(name)?.(content, isWrapped);
}

async function untar(bytes: Buffer, admit: Admit): Promise<void> {
  const { Parser } = await import('tar');
  let failure: unknown;
  const orFail = (step: () => void) => {
    try {
      if (!failure) step();
    } catch (error) {
      failure = error;
    }
  };
  const parser = new Parser({
    strict: true,
    onReadEntry: (entry) => {
      orFail(() => {
        if (entry.type === 'Directory') return;
        if (!entry.type.endsWith('File')) throw new Error(`its entry ${entry.path} is a link or a device`);
        const write = admit(entry.path, entry.size);
        const chunks: Buffer[] = [];
        entry.on('end', () => orFail(() => write(Buffer.concat(chunks), true)));
        entry.on('data', (chunk: Buffer) => chunks.push(chunk));
      });
      entry.resume();
    },
  });
  parser.on('error', (error) => (failure ??= error));
  // In slices, so that a refusal comes before the rest is inflated.
  const slice = 64 * 1024;
  for (let at = 0; at < bytes.length && !failure; at += slice) parser.write(bytes.subarray(at, at + slice));
  if (!failure) parser.end();
  if (failure) throw failure;
}
