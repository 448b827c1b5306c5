import { SkfError } from '@skf/core/errors';

export const acknowledgement = 'Got it — logging that.';
export const exampleCommand = 'nx g skf:remember "We use pnpm."';

const longest = 100_000;

export function checkLength(text: string): string {
  if (text.length <= longest) return text;
  throw new SkfError(`The text is longer than the limit of ${longest} characters.`, 'Shorten it.');
}

/** Parts a description from the words after "forge remember:". */
export function splitRemember(text: string): { description: string; remembered?: string } {
  const marker = /\bforge[ -]remember ?:/i.exec(text);
  if (!marker) return { description: text.trim() };
  const words = text.slice(marker.index + marker[0].length).trim();
  return { description: text.slice(0, marker.index).trim(), remembered: words || undefined };
}

/** What `skf:remember` was given, without a leading "forge remember:". */
export function wordsToRemember(typed: string): string {
  const { description, remembered } = splitRemember(checkLength(typed));
  const words = description === '' ? remembered : typed.trim();
  if (words) return words;
  throw new SkfError('There is nothing to remember.', `Give the words in quotes: ${exampleCommand}`);
}
