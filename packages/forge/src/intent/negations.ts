// How people rule something out of a picture.
import { pattern } from './phrase';
import { motionVerb, preposition } from './visual-words';

const negator = pattern`\b(?:no(?!\.| one\b| wait| longer)|not(?! only| sure| just)|without|never|avoid(?!ing)|nothing|nobody|no one|(?:i )?(?:don't|dont|do not|shouldn't|should not|must not|doesn't))\b`;
const item = pattern`[\w-]{1,30}(?: [\w-]{1,30})?`;

/** A short clause that only rules something out. */
export const negatedClause = pattern`^(?:(?:it|this|the camera|camera) )?${negator}(?: (?!just\b|only\b|but\b)\S+){0,12}$`;

/** Inside a clause a negation ends with its noun: "a man with no hat walking home". */
export const innerNegation = pattern`\b(?:no|without|not)\b(?! only| sure| just| one\b| longer| wait) (?:an? |any |the )?[\w'-]+(?: (?!${preposition}\b|\w+ing\b|but\b|${motionVerb}\b)[\w'-]+){0,4}`;

/** Holds at the commas of "no text, logos or people", which end no clause. */
export const insideNegatedList = pattern`(?=, (?:${item}, ){0,4}(?:${item} )?n?or )(?<=${negator} [\w ,-]{1,100})`;

const opening = pattern`^(?:it |this |i )?(?:no|not|without|avoid|(?:don.?t|do not|never|shouldn.t|should not|must not) (?:want|use|show|include|add|put|have|be|make (?:it|them)(?: look)?|look)(?: like)?)(?: any)? `;

/** "Any text" for "don't show any text". Undefined where the words are not that simple. */
export function thingRuledOut(words: string): string | undefined {
  if (/^nothing (?!else)/i.test(words)) return words.replace(/^nothing/i, 'anything');
  return opening.test(words) && !/^no one/i.test(words) ? words.replace(opening, '') : undefined;
}
