import { decodeText, megabyte } from '@skf/core/text-file';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Gap } from './api';

const sizeLimit = 16 * megabyte;

/** Reads a package's files by their path from its root, with LF line ends. What it refuses becomes a gap. */
export function sourceReader(root: string, gaps: Gap[]): (file: string) => string | undefined {
  const inside = join(realpathSync.native(root), sep);
  return (file) => {
    const refuse = (reason: string) => void gaps.push({ file, reason });
    try {
      const path = realpathSync.native(join(root, file));
      if (!path.startsWith(inside)) return refuse('It lies outside the package, so it was not read.');
      const stats = statSync(path);
      if (!stats.isFile()) return refuse('It is not a file.');
      if (stats.size > sizeLimit) return refuse(`It is larger than ${sizeLimit / megabyte} MB.`);
      return decodeText(readFileSync(path)).replace(/\r\n?/g, '\n');
    } catch (error) {
      return refuse(`It cannot be read (${(error as NodeJS.ErrnoException).code}).`);
    }
  };
}

/** Each gap once, in an order that does not depend on which file was read first. */
export function sortedGaps(gaps: Gap[]): Gap[] {
  const byText = new Map(gaps.map((gap) => [`${gap.file}\n${gap.reason}`, gap]));
  return [...byText].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, gap]) => gap);
}

export const syntaxGap = (file: string, line: number): Gap => ({
  file,
  reason: `It does not parse at line ${line}, so names may be missing.`,
});
