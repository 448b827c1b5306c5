import type { FileChange } from '@skf/core/file-changes';
import { decodeText, lineEndOf, readBytes } from '@skf/core/text-file';
import { join } from 'node:path';

const escaped = (folder: string) => folder.replace(/[*?[\\]/g, '\\$&');

/** Whether a line of an ignore file names the folder or one above it. */
function covers(line: string, folder: string): boolean {
  const named = line.trim().replace(/^(\*\*)?\/|\/\*{0,2}$/g, '');
  return `${escaped(folder)}/`.startsWith(`${named}/`);
}

/** Adds to a file in .gitignore syntax the folders that it does not cover yet. */
export function ignoring(root: string, path: string, folders: string[]): FileChange[] {
  const bytes = readBytes(join(root, path)) ?? Buffer.alloc(0);
  const text = decodeText(bytes);
  const lines = text.split('\n');
  const missing = [...new Set(folders)].filter((folder) => !lines.some((line) => covers(line, folder)));
  if (missing.length === 0) return [];
  const gap = text === '' ? [] : text.endsWith('\n') ? [''] : ['', ''];
  const added = [...gap, '# Written by skf', ...missing.map((folder) => `/${escaped(folder)}/`), ''];
  return [{ path, content: Buffer.concat([bytes, Buffer.from(added.join(lineEndOf(text)))]) }];
}
