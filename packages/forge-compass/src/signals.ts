import { phrasePattern, wholeWords } from '@skf/core/memory/words';
import type { Settings } from './settings';

/** What comes just before something that the project is not. */
const ruledOut =
  /\b(?:not|isn['’]t|never|without|instead of|rather than|replac(?:e|es|ing)|retir(?:e|ing)|(?:away|off|migrat\w+|mov\w+|switch\w*) (?:from|off|of))(?: (?:a|an|the|our|any|old|legacy|existing|using|microsoft))* $/i;

const startsPhrase =
  /[.;!?] |\b(?:build|building|create|make|need|want|looking for|set up) |\b(?:when|whenever|if) [^,]*, /i;
const attaches = /\S (?:with|using|for|of|that|which|where|who|whose) |, |\w-$/i;

/** Whether the words before a signal hang it on something else, as in "a game with" or "an app that sends". */
const isDetail = (before: string) => attaches.test(before.split(startsPhrase).at(-1) ?? '');

export interface Signals {
  found: Set<string>;
  /** Those that name the thing being built, rather than a detail of it. */
  central: Set<string>;
}

/** The signals in a description. The longest phrase takes its words, so "no-code" holds no "code". */
export function signalsIn(description: string, settings: Settings): Signals {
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
  const anyPhrase = wholeWords(phrases.map((phrase) => `(${phrasePattern(phrase)})`).join('|'));
  const signals: Signals = { found: new Set(), central: new Set() };
  let ruledOutUntil = -2;
  for (const match of text.matchAll(anyPhrase)) {
    const phrase = phrases[match.findIndex((group, index) => index > 0 && group) - 1] ?? '';
    const before = text.slice(Math.max(0, match.index - 200), match.index);
    // In "not a Power BI report", the report goes with the product.
    const continues = match.index === ruledOutUntil + 1 && before.endsWith(' ');
    if (continues || ruledOut.test(before)) ruledOutUntil = match.index + match[0].length;
    else if (!unrelated.includes(phrase)) {
      signals.found.add(phrase);
      if (!isDetail(before)) signals.central.add(phrase);
    }
  }
  return signals;
}
