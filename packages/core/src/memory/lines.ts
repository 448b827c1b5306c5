import { resolve } from 'node:path';
import { SkfError } from '../errors';
import { readText } from '../text-file';
import { decisionFileLimit, isUtf16 } from './decision';

const mostLines = 1_000_000;

/** The lines of a file of decisions. One that is absent has none, nor has one that gets a warning. */
export function decisionLines(root: string, file: string, warnings: string[]): string[] {
  const text = readText(resolve(root, file), decisionFileLimit) ?? '';
  if (isUtf16(text)) {
    warnings.push(`${file} was skipped: save it as UTF-8.`);
    return [];
  }
  const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n', mostLines + 1);
  if (lines.length <= mostLines) return lines;
  throw new SkfError(`${file} has more than the limit of ${mostLines} lines.`, 'Move the oldest part away.');
}
