import type { Span } from './source-file';

// Strings come first in each pattern, so that a "//" or "#" inside one opens no comment.
const strings = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const block = String.raw`/\*[^]*?(?:\*/|$)`;
const styles: [files: RegExp, comment: RegExp][] = [
  [/\.css$/, new RegExp(`${strings}|(${block})`, 'g')],
  [
    /\.(scss|less|go|java|kts?|swift|cs|dart|scala|php|proto|jsonc|[ch](pp)?|cc)$/,
    new RegExp(`${strings}|(${block}|(?<!:)//.*)`, 'g'),
  ],
  [/\.(sh|bash|ya?ml|toml|rb|graphql|tf)$/, new RegExp(String.raw`${strings}|((?<!\S)#.*)`, 'g')],
  [/\.sql$/, new RegExp(`${strings}|(${block}|--.*)`, 'g')],
  [/\.(html?|vue|svelte|astro|xml)$/, /(<!--[^]*?(?:-->|$))/g],
];

/** The comments of languages that skf does not parse. */
export function commentsIn(path: string, text: string): Span[] {
  const comment = styles.find(([files]) => files.test(path))?.[1];
  return [...(comment ? text.matchAll(comment) : [])].flatMap(({ index, 1: found }) =>
    found ? [{ start: index, end: index + found.length }] : [],
  );
}
