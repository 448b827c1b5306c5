import { megabyte, readText } from '@skf/core/text-file';
import { statSync } from 'node:fs';
import { entriesOf, ownFile } from './folders';
import type { PackageSource } from './package-source';

const formatOf = (file: string) =>
  /\.(md|mdx|markdown)$/i.test(file) ? 'markdown' : /\.rst$/i.test(file) ? 'rst' : 'text';

/** The README that the manifest names, or else the folder's own, Markdown first. */
export function readReadme(folder: string, named?: string): PackageSource['readme'] {
  const names = entriesOf(folder).map(({ name }) => name);
  const usual = [/^readme\.(md|mdx|markdown)$/i, /^readme\.rst$/i, /^readme(\.txt|\.adoc)?$/i];
  const candidates = usual.flatMap((pattern) => names.filter((name) => pattern.test(name)));
  for (const file of named ? [named, ...candidates] : candidates) {
    const path = ownFile(folder, file);
    const text = path && statSync(path).size <= 8 * megabyte && readText(path);
    if (text) return { file, text, format: formatOf(file) };
  }
  return undefined;
}
