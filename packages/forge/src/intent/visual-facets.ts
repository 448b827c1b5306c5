// A clause that is all about one facet moves to it. Any other stays in the description, and the
// facets only quote from it, so nothing that the person said is dropped.
import { innerNegation } from './negations';
import { findAll, hidden, hide, pattern, slice, type Phrase } from './phrase';
import type { Modality } from './resolve-intent';
import { facets, preposition } from './visual-words';

/** Words of the person's, and the coordinate that they speak of. */
export type Mention = [coordinate: string, words: string];

const filler = new RegExp(
  pattern`\b(?:an?|the|it|it's|its|is|be|should|must|to|make|keep|that|this|i|we|want|need|with|in|and|but|or|of|for|as|at|on|use|using|some|lots|kind|kinda|sort|like|
    maybe|please|pls|thanks|actually|wait|no(?=,? wait|$)|hmm+|um+|oh|ok|so|just|also|really|very|bit|think|guess|video|clip|image|format|shot|look|feel|fine|enough)\b`,
  'gi',
);

export const contentWords = (bare: string) =>
  bare.replace(filler, '').match(/[\p{L}\d\ue000]+/gu)?.length ?? 0;

const aimedAtSubject = pattern`^(?: ${preposition})? (?:the|her|his|its|their|him|it|them)\b`;

interface Reading {
  mentions: Mention[];
  /** What is left for the description, were the facets taken out. */
  remains?: Phrase;
}

export function readFacets(clause: Phrase, modality: Modality, isDescribed: boolean): Reading {
  const negated = findAll(clause, innerNegation);
  let unread = hide(clause, negated);
  const found = Object.entries(facets).flatMap(([id, said]) => {
    if (id === 'palette' && modality === 'video') return [];
    const matches = findAll(unread, said);
    unread = hide(unread, matches, ' ');
    return matches.map((match) => ({ id, ...match }));
  });
  const negations = negated.map(({ text }): Mention => ['avoid', text]);
  const quoting = (matches: typeof found) => [
    ...negations,
    ...matches.map(({ id, text }): Mention => [id, text]),
  ];
  const [main] = found;
  const others = contentWords(unread.bare);
  if (!main || others === 0) return { mentions: quoting(found), remains: main ? undefined : clause };

  const after = clause.bare.slice(main.end);
  const opensWithCamera = main.id === 'camera' && contentWords(clause.bare.slice(0, main.start)) === 0;
  const isDirection = others === 1 || (opensWithCamera && aimedAtSubject.test(after));
  if (isDescribed && isDirection && !clause.bare.includes(hidden))
    return { mentions: [[main.id, clause.text], ...quoting(found.filter(({ id }) => id !== main.id))] };
  // "Slow dolly in on a fox" is about the fox.
  const lead =
    opensWithCamera && !isDescribed && modality === 'video' && /^ (?:(?:of|on) |(?=an? ))/i.exec(after);
  return { mentions: quoting(found), remains: lead ? slice(clause, main.end + lead[0].length) : clause };
}
