// Who or what is pictured, in the person's words. A wrong name spoils a prompt, so in doubt there is none.
import { pattern, phrase } from './phrase';
import type { ResolvedIntentIR } from './resolve-intent';
import { notAVerb, preposition } from './visual-words';

const artwork = pattern`\b(?:photo(?:graph)?|image|picture|shot|illustration|painting|drawing|render|portrait|video|clip|view|poster|banner|ad|spin|icon|sprite|sticker|mockup|close-?up|time-?lapse|footage|thumbnail|wallpaper|logo|infographic|diagram|cover|art|screen|slide|card|headshot|sketch|wireframe|post|chart|design|flyer|header|watercolou?r|page|pattern|background|style)s?`;
const frame = pattern`^.{0,80}?${artwork}(?: for [^,:.]{1,60})?(?: (?:of|showing|featuring|with(?= an? ))|:) `;
const end = pattern` (?:${preposition}|(?<!\b(?:an?|the) )(?:[a-z]{3,}ed|(?!${notAVerb}\b)[a-z]{2,}ing|wearing|but|then))\b|[,.:;(\ue000]`;
const determiner = /^(?:(?:an?|the|some|my|our|this) (?:\w+'s )?|(?=(?:two|three|four) ))/i;
const endsInS = /[^\Wsu]s$/;

/** "The red fox" for "a photo of a red fox curled in the snow". */
export function subjectName({ coordinates }: ResolvedIntentIR): string | undefined {
  const [name = ''] = phrase(coordinates['subject']?.value ?? '')
    .bare.replace(frame, '')
    .split(end);
  const words = name.replace(determiner, '').trim().split(' ');
  // In "a kid lets go" and "a cat naps", the word that ends in s is a verb.
  const holdsVerb = words.slice(0, /^an? /i.test(name) ? undefined : -1).some((word) => endsInS.test(word));
  const isCutShort = /^an? /i.test(name) && coordinates['subject']?.value.includes(`${name} of `);
  const isName = determiner.test(name) && words.length <= 4 && !holdsVerb && !isCutShort;
  return isName && !pattern`${artwork}$`.test(name.trim()) ? `the ${words.join(' ')}` : undefined;
}
