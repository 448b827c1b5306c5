import { countTokens } from '@skf/skill-store/tokens';

/** The leading items whose text fits in so many tokens. Text is made only for those and the first that does not. */
export function fitting<Item>(
  items: Iterable<Item>,
  tokens: number,
  textOf: (item: Item) => string,
): { item: Item; text: string }[] {
  const kept = [];
  let room = tokens;
  for (const item of items) {
    const text = textOf(item);
    room -= countTokens(text) + 1;
    if (room < 0) break;
    kept.push({ item, text });
  }
  return kept;
}

export const fittingLines = (lines: string[], tokens: number) =>
  fitting(lines, tokens, String).map(({ text }) => text);

/** "a, b and 12 more", within so many tokens. */
export function fittingList(words: string[], tokens: number): string {
  const kept = fittingLines(words, tokens);
  return kept.join(', ') + (kept.length < words.length ? ` and ${words.length - kept.length} more` : '');
}
