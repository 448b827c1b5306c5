// Reads a described image or clip: its settings, then clause by clause, then the description that is left.
import { letteringIn, unquotedLettering } from './lettering';
import { innerNegation, insideNegatedList, negatedClause } from './negations';
import {
  findAll,
  hide,
  join,
  pattern,
  remove,
  singleSpaced,
  slice,
  split,
  trim,
  type Phrase,
} from './phrase';
import type { Addressing, Coordinates, Modality } from './resolve-intent';
import { contentWords, readFacets, type Mention } from './visual-facets';
import { takeSettings } from './visual-settings';
import { colour, material, motionVerb, notAVerb, preposition } from './visual-words';

const clauseEnd = pattern`(?=[,;.!])(?<!\b(?:mr|mrs|dr|st))(?!${insideNegatedList})[,;.!]\s+|\s?\n\s*| [-–—]{1,2} | (?=(?:but|and) (?:no|not|don't|without|nothing|keep)\b)|(?<=\bno [\w-]{1,20}) (?=no )`;
const connective = pattern`^(?:(?:oh|and|but|so(?: that)?|also|please|maybe|actually|definitely|absolutely|like|i think|i (?:want|need)(?: it)?|make sure(?: there(?:'s| is| are))?|there should be|(?:it )?should be|with(?= no )) ){1,4}`;
const order = pattern`^(?:(?:make|create|generate|give|get|render|produce|draw|design|do|need|want)(?: me| us)? (?=an? |some |of |video|clip|image))?
  (?:(?:an? |some )?(?:short |quick )?(?:video|clip|footage|image|picture|pic)(?: clip)?(?: (?:of|showing|where|with)\b|:)|(?:an? )?of\b)?`;
const keeps = pattern`^(?:keep|preserve|leave(?! (?:some )?(?:room|space))|retain|(?:don't|dont|do not|never|without) (?:chang|touch|alter|mov|crop)\w*|(?:change )?nothing else|everything else)\b|
  \b(?:must|should|has to|needs to) (?:stay|remain|be (?:legible|readable))\b|\bstays? the same\b`;
const stillCamera = pattern`^(?:no camera (?:move(?:ment|s)?|motion)|(?:the )?camera (?:doesn't|does not|shouldn't|should not|must not|never) moves?|(?:don't|dont|do not) move the camera)`;
const sequence = pattern`\b(?:then|cuts? to|(?:shot|scene) (?:\d|one|two)|ends? (?:on|with)|finally)\b`;

const afterNoun = pattern`(?<=[\w,] )(?<!\b(?:an?|the|of|with|in|on|at|for|his|her|their|its|my|our|and|no|two|three|big|huge|small|giant|ocean|${colour}) )`;
const action = pattern`${afterNoun}(?:(?:is|are) )?(?:\w+ly )?
  (?:(?!${notAVerb}\b)[a-z]{2,}ing\b|${motionVerb}\b(?! of)|(?:while|as) (?:it|he|she|they) |[a-z]{2,}[^\Wsu]s(?= (?:an?|the|his|her|its|their|off|out|away|into|onto|across|past|through)\b))`;
const place = pattern`\b(?:on|in|against|inside|under) (?:an?|the) (?!style|left|right|top|bottom|middle|cent|corner|front|back\b|same)(?:(?!${preposition}\b)[\w'-]+\b ?){1,5}`;
const worn = /\b(?:suit|dress|coat|jacket|shirt|hat|hoodie|font|style|sweater|apron|uniform|raincoat)\b/i;

/** The coordinate that a whole clause is an instruction about, if it is one. */
function instruction({ text, bare }: Phrase, modality: Modality, isDescribed: boolean): Mention | undefined {
  const [, label, value] = /^(camera|lighting|style): (.+)/is.exec(text) ?? [];
  if (label && value) return [label.toLowerCase(), value];
  if (stillCamera.test(bare)) return ['camera', text];
  if (modality === 'image' && isDescribed && keeps.test(bare)) return ['constraints', text];
  return negatedClause.test(bare) ? ['avoid', text] : undefined;
}

function readClauses(said: Phrase, modality: Modality): { mentions: Mention[]; description: Phrase } {
  const mentions: Mention[] = [];
  const kept: Phrase[] = [];
  // In a sequence of shots, each direction belongs where it was given.
  const isSequence = sequence.test(said.bare);
  for (const piece of split(said, clauseEnd)) {
    const isDescribed = kept.length > 0;
    const opened = trim(remove(trim(piece), connective));
    const clause = isDescribed ? opened : trim(remove(opened, order));
    if (contentWords(clause.bare) === 0) continue;
    const whole = instruction(clause, modality, isDescribed);
    const reading = whole ? { mentions: [whole] } : readFacets(clause, modality, isDescribed);
    mentions.push(...reading.mentions);
    const remains = isSequence && whole?.[0] !== 'avoid' ? clause : reading.remains;
    const glue = /^[.!\n]/.test(piece.before) ? '. ' : ', ';
    if (remains) kept.push(...(isDescribed ? [{ text: glue, bare: glue }] : []), remains);
  }
  return { mentions, description: join(kept) };
}

/** The description, cut where it turns from who or what to what they do. */
function readDescription(description: Phrase): Mention[] {
  const start =
    findAll(description, action)[0]?.start ??
    findAll(description, sequence).find((cut) => cut.start > 0)?.start;
  // Past the first clause, or in what the picture is for, a place is seldom its backdrop.
  const [opening = description] = split(description, /[,.;] | for /);
  const places = findAll(opening, place).filter(({ text }) => !worn.test(text));
  return [
    ['description', description.text],
    ['subject', trim(slice(description, 0, start)).text],
    ['action', start ? slice(description, start).text : ''],
    ...places.map(({ text }): Mention => ['scene', text.trim()]),
    ...findAll(hide(description, findAll(description, innerNegation)), material).map(({ text }): Mention => [
      'materials',
      text,
    ]),
  ];
}

export function visualCoordinates(typed: Phrase, { modality, names, models }: Addressing): Coordinates {
  const tool = pattern`(?:\b(?:for|on|with|using|use|via|in) )?\b(?:${models ?? names}|${names})(?![\w-])`;
  const { rest, coordinates, conflicts } = takeSettings(
    singleSpaced(remove(hide(typed, findAll(typed, unquotedLettering)), tool)),
    modality,
  );
  const { mentions, description } = readClauses(rest, modality);
  const lettering = letteringIn(typed).map((words): Mention => ['text', words]);
  const all = [...mentions, ...readDescription(description), ...lettering].filter(([, words]) => words);
  for (const id of new Set(all.map(([coordinate]) => coordinate))) {
    const words = [...new Set(all.flatMap(([coordinate, each]) => (coordinate === id ? each : [])))];
    const shown = id === 'text' ? words.map((text) => `"${text}"`) : words;
    coordinates[id] = { value: shown.join(/avoid|constraints/.test(id) ? '; ' : ', '), words };
  }
  return { coordinates, conflicts };
}
