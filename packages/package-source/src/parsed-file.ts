import { errorMessage, SkfError } from '@skf/core/errors';
import { decodeText, readBytes } from '@skf/core/text-file';
import { statusOf } from './folders';

const mostFiles = 5000;
const coarsestClockMs = 2000;

export const cannotParse = (place: string, cause = '') =>
  new SkfError(
    `Cannot parse ${place}: ${cause}`,
    'Correct or regenerate that file, then run the command again.',
  );

/**
 * A reader that parses a file again only when it changes, so many resolutions share one parse and a
 * long-lived process is never stale. A file saved just now could change again within the same tick of
 * its clock, so until it has aged its bytes are compared and not its times.
 */
export function parsedFile<Data>(parse: (text: string) => Data): (path: string) => Data | undefined {
  const known = new Map<string, { stamp?: string; bytes: Buffer; data: Data }>();
  const parseBytes = (path: string, bytes: Buffer) => {
    try {
      return parse(decodeText(bytes));
    } catch (error) {
      const { line } = error as { line?: number };
      throw cannotParse(line ? `${path}:${line}` : path, errorMessage(error).split('\n')[0]);
    }
  };
  return (path) => {
    const status = statusOf(path);
    if (!status?.isFile()) return undefined;
    const { ino, size, mtimeMs, ctimeMs } = status;
    const stamp = `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
    const last = known.get(path);
    if (last?.stamp === stamp) return last.data;
    const hasAged = Date.now() - Math.max(mtimeMs, ctimeMs) > coarsestClockMs;
    const bytes = readBytes(path);
    if (!bytes) return undefined;
    const data = last?.bytes.equals(bytes) ? last.data : parseBytes(path, bytes);
    if (known.size >= mostFiles) known.clear();
    known.set(path, { stamp: hasAged ? stamp : undefined, bytes, data });
    return data;
  };
}

/** For a search through many folders, where a template that does not parse is simply no package. */
export function unlessUnreadable(error: unknown): undefined {
  if (!(error instanceof SkfError)) throw error;
  return undefined;
}
