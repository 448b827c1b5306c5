// The pieces that byte-pair tokenizers rarely merge further: a short word or camel-case hump with the
// character before it, up to three digits, up to two punctuation marks, a line break, any other character.
const piece = /[ ._]?[A-Z]?[a-z]{1,7}|[ ._]?[A-Z]{1,3}|\d{1,3}| ?[!-/:-@[-`{-~]{1,2}\n?|\s{1,16}|[^]/g;

/** An estimate that errs high: tokens.spec.ts holds it against real tokenizers, which take longer to load than a skill takes to write. */
export function countTokens(text: string): number {
  let pieces = 0;
  while (piece.test(text)) pieces++;
  const extraBytes = Buffer.byteLength(text) - text.length;
  return Math.ceil(Math.max(pieces + extraBytes / 2, text.length / 4));
}
