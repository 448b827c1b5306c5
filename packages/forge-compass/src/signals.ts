import { phrasePattern, wholeWords } from '@skf/core/memory/words';
import type { Settings } from './settings';
import { kindOfSubject } from './subject';

/** What comes just before something that the project is not. */
const ruledOut =
  /\b(?:not|isn['’]t|never|without|instead of|rather than|replac(?:e|es|ing)|retir(?:e|ing)|(?:away|off|migrat\w+|mov\w+|switch\w*) (?:from|off|of))(?: (?:a|an|the|our|any|old|legacy|existing|using|microsoft))* $/i;

export interface Signals {
  found: Set<string>;
  /** Those that name the thing being built, and either no kind of it or an office kind. */
  central: Set<string>;
}

/** The signals in a description. The longest phrase takes its words, so "no-code" holds no "code". */
export function signalsIn(description: string, settings: Settings): Signals {
  const { products, platform, developer, office, microsoft, unrelated, paths } = settings;
  const known = [
    ...products,
    ...platform,
    ...developer,
    ...unrelated,
    ...paths.flatMap(({ when }) => when.flat()),
  ];
  const phrases = [...new Set(known)].sort((a, b) => b.length - a.length);
  const text = description.replace(/\s+/g, ' ').trim();
  const anyPhrase = wholeWords(phrases.map((phrase) => `(${phrasePattern(phrase)})`).join('|'));
  const signals: Signals = { found: new Set(), central: new Set() };
  const officeWord = wholeWords(office.map(phrasePattern).join('|'));
  const namesMicrosoft = wholeWords(microsoft.map(phrasePattern).join('|')).test(text);
  const isOfficeKind = (kind: string) => kind === '' || namesMicrosoft || kind.search(officeWord) >= 0;
  let ruledOutUntil = -2;
  for (const match of text.matchAll(anyPhrase)) {
    const phrase = phrases[match.findIndex((group, index) => index > 0 && group) - 1] ?? '';
    const before = text.slice(Math.max(0, match.index - 200), match.index);
    const end = match.index + match[0].length;
    // In "not a Power BI report", the report goes with the product.
    const continues = match.index === ruledOutUntil + 1 && before.endsWith(' ');
    if (continues || ruledOut.test(before)) ruledOutUntil = end;
    else if (!unrelated.includes(phrase)) {
      signals.found.add(phrase);
      const kind = kindOfSubject(before, text.slice(end, end + 200));
      if (kind !== undefined && isOfficeKind(kind)) signals.central.add(phrase);
    }
  }
  return signals;
}
