// Reads a described image or clip. A clause that is all about one facet moves to it. Any other stays in
// the description, and the facets only quote from it, so nothing that the person said is dropped.
import { findAll, hidden, hide, join, pattern, remove, slice, split, trim, type Phrase } from './phrase';
import type { Addressing, Coordinates, Modality } from './resolve-intent';
import { takeSettings } from './visual-settings';
import { colour, facets, material, motionVerb, notAVerb, preposition } from './visual-words';

const clauseEnd = pattern`(?<!\b(?:mr|mrs|dr|st))[,;.!]\s+|\s?\n\s*| [-–—]{1,2} | (?=(?:but|and) (?:no|not|don't|without|nothing|keep)\b)`;
const filler = pattern`\b(?:an?|the|it|it's|its|is|be|should|must|to|make|keep|that|this|i|we|want|need|with|in|and|but|or|of|for|as|at|on|use|using|some|lots|kind|kinda|sort|like|maybe|please|pls|thanks|actually|wait|no(?=,? wait|$)|hmm+|um+|oh|ok|so|just|also|really|very|bit|long|think|guess|video|clip|image|format|shot|look|feel)\b`;
const contentWords = (bare: string) =>
  bare.replace(new RegExp(filler.source, 'gi'), '').match(/[\p{L}\d\ue000]+/gu) ?? [];
const connective = pattern`^(?:(?:oh|and|but|also|please|maybe|actually|definitely|absolutely|like|i think|i (?:want|need)(?: it)?|make sure(?: there(?:'s| is| are))?|there should be|(?:it )?should be|with(?= no )) ){1,4}`;
const order = pattern`^(?:(?:make|create|generate|give|get|render|produce|draw|design|do|need|want)(?: me| us)? (?=an? |some |of |video|clip|image))?(?:(?:an? |some )?(?:short |quick )?(?:video|clip|footage|image|picture|pic)(?: clip)?(?: (?:of|showing|where|with)\b|:)|(?:an? )?of\b)?`;

const negator = pattern`\b(?:no(?!\.| one\b| wait| longer)|not(?! only| sure| just)|without|never|avoid(?!ing)|nothing|nobody|no one|(?:i )?(?:don't|dont|do not|shouldn't|should not|must not|doesn't))\b`;
const openingNegation = pattern`^(?:(?:it|this|she|he|they|the camera|camera) )?${negator}`;
// Inside a clause a negation ends with its noun: "a man with no hat walking home".
const innerNegation = pattern`${negator} (?:an? |any |the )?[\w'-]+(?: (?!${preposition}\b|\w+ing\b|but\b|${motionVerb}\b)[\w'-]+){0,4}`;
const keeps = pattern`^(?:keep|preserve|leave(?! (?:some )?(?:room|space))|retain|(?:don't|dont|do not|never|without) (?:chang|touch|alter|mov|crop)\w*|(?:change )?nothing else|everything else)\b|\b(?:must|should|has to|needs to) (?:stay|remain|be (?:legible|readable))\b|\bstays? the same\b`;
const stillCamera = pattern`^(?:no camera (?:move(?:ment|s)?|motion)|(?:the )?camera (?:doesn't|does not|shouldn't|should not|must not|never) moves?|(?:don't|dont|do not) move the camera)`;
const sequence = pattern`\b(?:then|cuts? to|(?:shot|scene) (?:\d|one|two)|ends? (?:on|with)|finally)\b`;
const lettering = pattern`\b(?:says?|saying|reads?|reading|text|headline|title|tagline|caption|slogan|words?|label(?:l?ed)?|called|named)\b`;

type Found = Record<string, string[]>;
const note = (found: Found, id: string, ...words: string[]) =>
  words.length > 0 && (found[id] ??= []).push(...words);

/** Notes the facets that a clause speaks of, and returns what remains of it for the description. */
function readFacets(clause: Phrase, found: Found, modality: Modality, movable: boolean): Phrase | undefined {
  note(found, 'avoid', ...findAll(clause, innerNegation).map(({ text }) => text));
  let unread = hide(clause, innerNegation);
  const mentions = Object.entries(facets).flatMap(([id, said]) => {
    if (id === 'palette' && modality === 'video') return [];
    const matches = findAll(unread, said);
    unread = {
      ...unread,
      bare: unread.bare.replace(new RegExp(said.source, 'gi'), (m) => ' '.repeat(m.length)),
    };
    return matches.map((match) => ({ id, ...match }));
  });
  const others = contentWords(unread.bare);
  const [main] = mentions;
  const opens = main && contentWords(clause.bare.slice(0, main.start)).length === 0;
  const isDirection =
    main?.id === 'camera' &&
    opens &&
    pattern`^ ${preposition} (?:the|her|his|its|their|him|it|them)\b`.test(clause.bare.slice(main.end));
  if (
    movable &&
    main &&
    others.length > 0 &&
    found['description'] &&
    !clause.bare.includes(hidden) &&
    (others.length === 1 || isDirection)
  ) {
    note(found, main.id, clause.text);
    for (const { id, text } of mentions) if (id !== main.id) note(found, id, text);
    return undefined;
  }
  for (const { id, text } of mentions.sort((a, b) => a.start - b.start)) note(found, id, text);
  if (!movable) return clause;
  if (others.length === 0) return undefined;
  // "Slow dolly in on a fox" is about the fox.
  const lead =
    opens &&
    main.id === 'camera' &&
    modality === 'video' &&
    /^ (?:of|on) (?=\S)/i.exec(clause.bare.slice(main.end));
  return lead ? slice(clause, main.end + lead[0].length) : clause;
}

/** Where the description turns from who or what to what they do. */
function actionStart({ bare }: Phrase): number | undefined {
  const afterNoun = pattern`(?<=[\w,] )(?<!\b(?:an?|the|of|with|in|on|at|for|his|her|their|its|my|our|and|no|two|three|big|huge|small|giant|ocean|${colour}) )(?:(?:is|are) )?(?:\w+ly )?`;
  const verb = pattern`${afterNoun}(?:(?!${notAVerb}\b)[a-z]{2,}ing\b|${motionVerb}\b(?! of)|[a-z]{2,}[^\Wsu]s(?= (?:an?|the|his|her|its|their|off|out|away|into|onto|across|past|through)\b))`;
  return verb.exec(bare)?.index;
}

function describe(description: Phrase, found: Found): void {
  const start =
    actionStart(description) ?? findAll(description, sequence).find((cut) => cut.start > 0)?.start;
  note(found, 'subject', trim(slice(description, 0, start)).text);
  if (start) note(found, 'action', slice(description, start).text);
  const place = pattern`\b(?:on|in|against|inside|under) (?:an?|the) (?!style|left|right|top|bottom|middle|cent|corner|front|back\b|same)(?:(?!${preposition}\b)[\w'-]+ ?){1,5}`;
  const worn = /\b(?:suit|dress|coat|jacket|shirt|hat|hoodie|font|style|sweater|apron|uniform|raincoat)\b/i;
  note(
    found,
    'scene',
    ...findAll(description, place).flatMap(({ text }) => (worn.test(text) ? [] : text.trim())),
  );
  note(found, 'materials', ...findAll(hide(description, innerNegation), material).map(({ text }) => text));
}

export function visualCoordinates(
  said: Phrase,
  modality: Modality,
  { names, models }: Addressing,
): Coordinates {
  const tool = pattern`(?:\b(?:for|on|with|using|use|via|in) )?\b(?:${models ?? names}|${names})(?![\w-])`;
  const { rest, coordinates, conflicts } = takeSettings(remove(said, tool), modality);
  const found: Found = {};
  const kept: Phrase[] = [];
  // In a sequence of shots, each direction belongs where it was given.
  const movable = !sequence.test(rest.bare);
  let inNegatedList = false;
  for (const piece of split(rest, clauseEnd)) {
    const opened = trim(remove(trim(piece), connective));
    const clause = kept.length === 0 ? trim(remove(opened, order)) : opened;
    if (contentWords(clause.bare).length === 0) continue;
    const [, label, labelled] =
      /^(camera|lighting|style|palette|subject|action): (.+)/i.exec(clause.text) ?? [];
    // "No text, logos or people" goes on past its commas.
    const listGoesOn: boolean =
      inNegatedList &&
      piece.before.startsWith(',') &&
      /^(?:[\w-]+ ?){1,2}(?:, (?:[\w-]+ ?){1,2}){0,4},? n?or /i.test(
        rest.bare.slice(rest.text.lastIndexOf(piece.text)).replace(/^n?or /, 'x or '),
      );
    inNegatedList = false;
    if (label && labelled && !/subject|action/i.test(label)) note(found, label.toLowerCase(), labelled);
    else if (stillCamera.test(clause.bare)) note(found, 'camera', clause.text);
    else if (modality === 'image' && kept.length > 0 && keeps.test(clause.bare))
      note(found, 'constraints', clause.text);
    else if (listGoesOn) {
      note(found, 'avoid', `${found['avoid']?.pop()}, ${clause.text}`);
      inNegatedList = true;
    } else if (
      openingNegation.test(clause.bare) &&
      clause.bare.split(' ').length <= 10 &&
      !/\b(?:just|only|but)\b/i.test(clause.bare)
    ) {
      note(found, 'avoid', clause.text);
      inNegatedList = true;
    } else {
      const remains = readFacets(clause, found, modality, movable);
      if (!remains) continue;
      const glue = kept.length === 0 ? '' : /^[.!\n]/.test(piece.before) ? '. ' : ', ';
      kept.push({ text: glue + remains.text, bare: glue + remains.bare });
      found['description'] = [join(kept).text];
    }
  }
  if (kept.length > 0) describe(join(kept), found);
  const quotes = findAll(said, pattern`\ue000+`).flatMap(
    ({ text }) => /^["“'‘]([^]+).$/.exec(text)?.[1] ?? [],
  );
  const unquoted = findAll(said, pattern`(?:${lettering}:? ){1,3}((?:[\w&'!-]+ ?){1,8})`).flatMap(
    ({ groups: [words = ''] }) => /^[A-Z\d][\w&'!-]*(?: [A-Z\d&][\w&'!-]*)*/.exec(words)?.[0] ?? [],
  );
  note(found, 'text', ...(quotes.length > 0 ? quotes : unquoted));
  for (const [id, all] of Object.entries(found)) {
    const words = [...new Set(all)];
    const value = (id === 'text' ? words.map((text) => `"${text}"`) : words).join(
      /avoid|constraints/.test(id) ? '; ' : ', ',
    );
    coordinates[id] = { value, words };
  }
  return { coordinates, conflicts };
}
