// The little that must be known of Rust's tokens to find where a bracket closes.

/** The source of a pattern for comments and literals, in which brackets do not count. */
export const commentOrLiteral = [
  /\/\/.*(?:\n[ \t]*\/\/.*){0,999}/,
  /\/\*(?:[^*/]+|\*(?!\/)|\/(?!\*)|\/\*[^]*?(?:\*\/|$))*(?:\*\/|$)/,
  /\b[bc]?r(?<hashes>#*)"[^]*?(?:"\k<hashes>|$)/,
  /(?:\b[bc])?"[^"\\]*(?:\\[^]?[^"\\]*)*(?:"|$)/,
  /(?:\bb)?'(?:\\.[\w{}]{0,9}|[^'\\][\udc00-\udfff]?)'/,
]
  .map(({ source }) => source)
  .join('|');

/** The source of a pattern for any token. Comments on adjacent lines are one. */
export const anyToken = `${commentOrLiteral}|\\d\\w*(?:\\.\\d\\w*)?|(?:r#|['$])?[\\w\\x80-\\uffff]+|::|->|=>|\\.\\.[.=]?|\\S`;

export const isComment = (token: string) => token.startsWith('//') || token.startsWith('/*');

const tokens = new RegExp(anyToken, 'g');

export const tokensOf = (code: string) => (code.match(tokens) ?? []).filter((token) => !isComment(token));

const brackets = new RegExp(`${commentOrLiteral}|[()[\\]{}]`, 'g');

/** The index of the bracket that closes the one at `open`, or -1. */
export function closerOf(text: string, open: number): number {
  let depth = 0;
  brackets.lastIndex = open;
  for (let found = brackets.exec(text); found; found = brackets.exec(text)) {
    if (found[0].length === 1) depth += '([{'.includes(found[0]) ? 1 : -1;
    if (depth === 0) return found.index;
  }
  return -1;
}

export const lineEndsIn = (text: string) => text.replace(/[^\n]+/g, '');

/** Text from a file or from a macro, with the place in the crate that each of its rows comes from. */
export interface Passage {
  text: string;
  locate(row: number): { file: string; line: number };
}
