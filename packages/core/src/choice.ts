import * as v from 'valibot';

/** One of these words, in any letter case. `aliases` are further spellings, in lower case. */
export const choice = <const Options extends readonly string[]>(
  options: Options,
  aliases: Record<string, Options[number]> = {},
) =>
  v.pipe(
    v.string(`Use one of ${options.join(', ')}`),
    v.trim(),
    v.toLowerCase(),
    v.transform(
      (word): string => options.find((option) => option.toLowerCase() === word) ?? aliases[word] ?? word,
    ),
    v.picklist(options, `Use one of ${options.join(', ')}`),
  );
