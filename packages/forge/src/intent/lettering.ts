// The exact words that are to appear in a picture.
import { findAll, pattern, type Phrase } from './phrase';

/** "A sign that says no parking": as good as quoted. */
export const unquotedLettering = pattern`(?<=\b(?:(?:that|which|should) (?:says?|reads?)|(?:sign|text|banner|label|headline) (?:saying|reading|says|reads)):? )(?:(?! (?:in|on|with|at|and) )[^,.;\ue000]){1,60}`;
const named = pattern`(?:\b(?:says?|saying|text|headline|title|tagline|caption|slogan|words?|called|named):? ){1,3}((?:[\w&'!-]+ ?){1,8})`;
const capitals = /^[A-Z\d][\w&'!-]*(?: [A-Z\d&][\w&'!-]*)*/;
const ruledOut = /\b(?:no|not|without|remove|avoid|replace|change|from|like|style of)(?: [\w']+){0,3} $/i;

export function letteringIn(said: Phrase): string[] {
  const quoted = findAll(said, pattern`\ue000+`).filter(({ text }) => /^["“'‘]/.test(text));
  if (quoted.length > 0) {
    const wanted = quoted.filter(
      ({ start }) => !ruledOut.test(said.bare.slice(Math.max(0, start - 40), start)),
    );
    return wanted.map(({ text }) => text.slice(1, -1));
  }
  const plain = findAll(said, unquotedLettering).map(({ text }) => text.trim());
  if (plain.length > 0) return plain;
  return findAll(said, named).flatMap(({ groups: [words = ''] }) => capitals.exec(words)?.[0] ?? []);
}
