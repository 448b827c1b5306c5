// Scripts without capitals are mostly written without spaces, so only cased letters continue a word.
const inWord = '[\\p{LC}\\p{N}_]';

const everyday = new Set(
  `a about after all also an and any are as at be because before between both but by can choose could decide
  decided decision did do does either else everything for from get go had has have how i if in instead into is it its keep let
  make me more my need new no not now of on one only option or our out over pick should so than that the their
  them then there these they this to up us use used using versus vs want was we were what when where whether
  which who why will with without would you your`.split(/\s+/),
);

/** The distinct words that say what a text is about, in lower case. */
export function keywords(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .replace(/['’][a-z]{1,2}\b/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...new Set(words)].filter(
    (word) => word.length <= 64 && !everyday.has(word) && !/^([a-z]|\d\d?)$/.test(word),
  );
}

/** A pattern for the phrase or its plural, its words joined by a space, a hyphen or nothing. */
export function phrasePattern(phrase: string): string {
  const words = phrase
    .trim()
    .split(/[\s-]+/)
    .map((word) => word.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&'));
  const joined = words.join('[\\s\\u2010-\\u2014-]{0,3}');
  if (/[^aeiou]y$/i.test(joined)) return `${joined.slice(0, -1)}(?:y|ies)`;
  return joined + (/([sxz]|[cs]h)$/i.test(joined) ? '(?:es)?' : 's?');
}

/** Finds the pattern as whole words, in any case. */
export const wholeWords = (pattern: string) => new RegExp(`(?<!${inWord})(?:${pattern})(?!${inWord})`, 'giu');
