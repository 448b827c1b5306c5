// Function bodies say nothing of the API. They are most of the parsing, and hold the newest syntax.

/** The source of a pattern for comments and literals, in which brackets do not count. */
export const commentOrLiteral = [
  /\/\/.*/,
  /\/\*(?:[^*/]+|\*(?!\/)|\/(?!\*)|\/\*[^]*?(?:\*\/|$))*(?:\*\/|$)/,
  /\b[bc]?r(?<hashes>#*)"[^]*?(?:"\k<hashes>|$)/,
  /(?:\b[bc])?"[^"\\]*(?:\\[^]?[^"\\]*)*(?:"|$)/,
  /(?:\bb)?'(?:\\.[\w{}]{0,9}|[^'\\][\udc00-\udfff]?)'/,
]
  .map(({ source }) => source)
  .join('|');

const marks = new RegExp(`${commentOrLiteral}|\\bfn\\s+[\\w$]|[()[\\]{};]`, 'g');
const continuesType = /\s*[>,]/y;

/** The file with every function's body emptied and every line left where it was. */
export function outline(text: string): { code: string; bracketsPair: boolean } {
  const pieces: string[] = [];
  let copied = 0;
  let depth = 0;
  let pending: { depth: number; body?: number } | undefined;
  for (const { 0: mark, index } of text.matchAll(marks)) {
    if (mark.length > 1) {
      if (mark.startsWith('fn')) pending ??= { depth };
    } else if ('([{'.includes(mark)) {
      if (mark === '{' && depth === pending?.depth) pending.body = index + 1;
      depth++;
    } else {
      if (mark !== ';') depth--;
      if (!pending || depth > pending.depth || (depth === pending.depth && ')]'.includes(mark))) continue;
      continuesType.lastIndex = index + 1;
      if (mark === '}' && pending.body && !continuesType.test(text)) {
        pieces.push(text.slice(copied, pending.body), text.slice(pending.body, index).replace(/[^\n]+/g, ''));
        copied = index;
      }
      pending = undefined;
    }
  }
  return { code: pieces.join('') + text.slice(copied), bracketsPair: depth === 0 };
}
