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
  return [...bare.matchAll(new RegExp(wanted.source, 'dgi'))].map((found) => {
    const [whole = '', ...groups] = (found.indices ?? []).map((range) => range && text.slice(...range));
    return { text: whole, start: found.index, end: found.index + whole.length, groups };
  });
}

/** The stretches around the matches, and the match before each. */
export function split(whole: Phrase, boundary: RegExp): (Phrase & { before: string })[] {
  const cuts = findAll(whole, boundary);
  return [undefined, ...cuts].map((cut, index) => ({
    ...slice(whole, cut?.end ?? 0, cuts[index]?.start),
    before: cut?.text ?? '',
  }));
}

export const join = (phrases: Phrase[], glue = ''): Phrase => ({
  text: phrases.map(({ text }) => text).join(glue),
  bare: phrases.map(({ bare }) => bare).join(glue),
});

export const remove = (whole: Phrase, unwanted: RegExp) => join(split(whole, unwanted));

/** The same text, with the matches hidden from later patterns. */
export const hide = ({ text, bare }: Phrase, unwanted: RegExp, cover = hidden): Phrase => ({
  text,
  bare: bare.replace(new RegExp(unwanted.source, 'gi'), (found) => cover.repeat(found.length)),
});

/** Without the spaces and punctuation at its ends. */
export function trim(whole: Phrase): Phrase {
  const start = /^(?:[\s,;:–—]|[-*.]+(?=\s|$))*/.exec(whole.bare)?.[0].length ?? 0;
  let end = whole.bare.length;
  while (end > start && /[\s,;:.–—]/.test(whole.bare.charAt(end - 1))) end--;
  return slice(whole, start, end);
}

export const capitalized = (text: string) =>
  text.replace(/^(?!(?:npm|npx|pnpm|yarn|nx|git|tsc) )[a-z](?=[a-z']*(?: (?!-)|,|$))/, (c) =>
    c.toUpperCase(),
  );

export const asSentence = (text: string) => capitalized(text) + (/[.!?]["”]?$/.test(text) ? '' : '.');

export const listed = (items: string[], last = 'and') =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${last} ${items.at(-1)}`;
