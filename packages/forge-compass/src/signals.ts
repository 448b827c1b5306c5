import { phrasePattern, wholeWords } from '@skf/core/memory/words';
import type { Settings } from './settings';

/** What comes just before something that the project is not. */
const ruledOut =
  /\b(?:not|isn['’]t|never|without|instead of|rather than|replac(?:e|es|ing)|retir(?:e|ing)|(?:away|off|migrat\w+|mov\w+|switch\w*) (?:from|off|of))(?: (?:a|an|the|our|any|old|legacy|existing|using|microsoft))* $/i;

/** The signals in a description. The longest phrase takes its words, so "no-code" holds no "code". */
export function signalsIn(description: string, settings: Settings): Set<string> {
  const { products, platform, developer, unrelated, paths } = settings;
  const known = [
    ...products,
    ...platform,
    ...developer,
    ...unrelated,
    ...paths.flatMap(({ when }) => when.flat()),
  ];
  const phrases = [...new Set(known)].sort((a, b) => b.length - a.length);
  const text = description.replace(/\s+/g, ' ');
  const found = new Set<string>();
  let ruledOutUntil = -2;
  for (const match of text.matchAll(
    wholeWords(phrases.map((phrase) => `(${phrasePattern(phrase)})`).join('|')),
  )) {
    const phrase = phrases[match.findIndex((group, index) => index > 0 && group) - 1] ?? '';
    // In "not a Power BI report", the report goes with the product.
    const continues = match.index === ruledOutUntil + 1 && text[ruledOutUntil] === ' ';
    if (continues || ruledOut.test(text.slice(Math.max(0, match.index - 60), match.index)))
      ruledOutUntil = match.index + match[0].length;
    else if (!unrelated.includes(phrase)) found.add(phrase);
  }
  return found;
}
