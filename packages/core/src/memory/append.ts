import { appendFileSync, existsSync, lstatSync, mkdirSync, truncateSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileError } from '../errors';
import { applyChanges, type FileChange } from '../file-changes';
import { withLock } from '../file-lock';
import { decodeText, lineEndOf, readBytes, withLineEnd } from '../text-file';
import { decisionFileLimit, isUtf16 } from './decision';

/** Lines for the end of a file. They are worked out from its text at the moment of writing. */
export interface Addition {
  path: string;
  linesAfter(text: string): string;
}

function planned(root: string, { path, linesAfter }: Addition) {
  const bytes = readBytes(resolve(root, path), decisionFileLimit) ?? Buffer.alloc(0);
  const text = decodeText(bytes);
  if (isUtf16(text)) throw fileError('write', path, new Error('it is not UTF-8 text'));
  const unfinishedLine = text !== '' && !text.endsWith('\n');
  const added = withLineEnd((unfinishedLine ? '\n' : '') + linesAfter(text), lineEndOf(text));
  return { size: bytes.length, text, added };
}

/** The file as it would be, for a dry run. */
export function previewAddition(root: string, addition: Addition): FileChange {
  const { text, added } = planned(root, addition);
  return { path: addition.path, content: text + added };
}

/** A true append: the bytes before it are never rewritten, so other programs' appends survive too. */
export function append(root: string, addition: Addition): Promise<void> {
  const file = resolve(root, addition.path);
  return withLock(file, () => {
    const { size, added } = planned(root, addition);
    let isNew = false;
    let madeFolder: string | undefined;
    try {
      madeFolder = mkdirSync(dirname(file), { recursive: true });
      isNew = !lstatSync(file, { throwIfNoEntry: false });
      appendFileSync(file, added);
    } catch (error) {
      // A full disk may have taken part of the text, or only the name of a new file.
      if (isNew) applyChanges(dirname(madeFolder ?? file), [{ path: file, content: null }]);
      else if ((error as NodeJS.ErrnoException).syscall === 'write' && existsSync(file))
        truncateSync(file, size);
      throw fileError('write', addition.path, error);
    }
  });
}
