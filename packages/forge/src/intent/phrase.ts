/**
 * A stretch of what the person typed. Patterns run on `bare`, which has the same length but hides
 * whatever is quoted or code, so "a sign that says 'no entry'" holds no negation.
 */
export interface Phrase {
  text: string;
  bare: string;
}

export const hidden = '\ue000';

const quoted =
  /(?<!`)(`{3,20})(?!`)[^]*?\1|`[^`\n]*`|\$\([^()\n]*\)|(?<!\d)"[^"]*"|“[^“”]*”|(?<![\p{L}\d])['‘](?=\S)(?:[^'‘’\n]|(?<=\p{L})['’](?=\p{L})){1,300}['’](?![\p{L}\d])|https?:\/\/\S*[^\s.,;)]/gu;

export const phrase = (text: string): Phrase => ({
  text,
  bare: text.replace(quoted, (found) => hidden.repeat(found.length)).replaceAll('’', "'"),
});

export const slice = ({ text, bare }: Phrase, start: number, end?: number): Phrase => ({
  text: text.slice(start, end),
  bare: bare.slice(start, end),
});

/** A case-blind pattern from raw text, in which `${}` inserts other patterns and line breaks are ignored. */
export const pattern = (raw: TemplateStringsArray, ...parts: (string | RegExp)[]) =>
  new RegExp(
    String.raw(raw, ...parts.map((part) => `(?:${typeof part === 'string' ? part : part.source})`)).replace(
      /\n\s*/g,
      '',
    ),
    'i',
  );

export interface Match {
  text: string;
  start: number;
  end: number;
  /** The text of each group, as typed. */
  groups: (string | undefined)[];
}

export function findAll({ text, bare }: Phrase, wanted: RegExp): Match[] {
  // These patterns are large, and compile several times faster when they need not ignore case.
  const lower = bare.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  return [...lower.matchAll(new RegExp(wanted.source, 'dg'))].map((found) => {
    const [whole = '', ...groups] = (found.indices ?? []).map((range) => range && text.slice(...range));
    return { text: whole, start: found.index, end: found.index + whole.length, groups };
  });
}

/** The stretches around the matches, which are in order, and the match before each. */
const around = (whole: Phrase, cuts: Match[]) =>
  [undefined, ...cuts].map((cut, index) => ({
    ...slice(whole, cut?.end ?? 0, cuts[index]?.start),
    before: cut?.text ?? '',
  }));

export const split = (whole: Phrase, boundary: RegExp) => around(whole, findAll(whole, boundary));

export const join = (phrases: Phrase[], glue = ''): Phrase => ({
  text: phrases.map(({ text }) => text).join(glue),
  bare: phrases.map(({ bare }) => bare).join(glue),
});

export const without = (whole: Phrase, matches: Match[]) => join(around(whole, matches));

export const remove = (whole: Phrase, unwanted: RegExp) => without(whole, findAll(whole, unwanted));

export const singleSpaced = (whole: Phrase) => remove(whole, /\r|(?<=[ \t])[ \t]+| (?=,)/);

/** The same text, with the matches hidden from later patterns. */
export function hide({ text, bare }: Phrase, matches: Match[], cover = hidden): Phrase {
  const pieces = matches.map(
    ({ start, end }, index) => bare.slice(matches[index - 1]?.end, start) + cover.repeat(end - start),
  );
  return { text, bare: pieces.join('') + bare.slice(matches.at(-1)?.end) };
}

/** Without the spaces and punctuation at its ends. */
export function trim(whole: Phrase): Phrase {
  const start = /^(?:[\s,;:–—]|[-*.]+(?=\s|$))*/.exec(whole.bare)?.[0].length ?? 0;
  let end = whole.bare.length;
  while (end > start && /[\s,;:.–—]/.test(whole.bare.charAt(end - 1))) end--;
  return slice(whole, start, end);
}

const capitalized = (text: string) =>
  text.replace(/^(?!(?:npm|npx|pnpm|yarn|nx|git|tsc) )[a-z](?=[a-z']*(?: (?!-)|,|$))/, (c) =>
    c.toUpperCase(),
  );

export const asSentence = (text: string) => capitalized(text) + (/[.!?]["”]?$/.test(text) ? '' : '.');

export const listed = (items: string[], last = 'and') =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${last} ${items.at(-1)}`;
