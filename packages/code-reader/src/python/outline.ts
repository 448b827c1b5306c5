// Most of a Python file is function bodies, and parsing is most of the cost of reading it.

const triple = (q: string) => `${q}{3}[^${q}\\\\]*(?:(?:\\\\[^]|${q}(?!${q}${q}))[^${q}\\\\]*)*(?:${q}{3})?`;
const single = (q: string) => `${q}[^${q}\\\\\\n]*(?:\\\\[^][^${q}\\\\\\n]*)*${q}?`;

/** The source of a pattern for a string literal, without its prefix. */
export const stringLiteral = [triple('"'), triple("'"), single('"'), single("'")].join('|');

const toBracketOrLineEnd = new RegExp(`(?:[^"'#\\\\()[\\]{}\\n]+|${stringLiteral}|#.*|\\\\[^]?){0,999}`, 'y');
const nextCode = /\n(?:[ \t\f]*(?:#.*)?\n){0,999}([ \t\f]*)/y;

interface Line {
  start: number;
  indent: number;
  /** Where the line before it ended: comments lie between. */
  after: number;
}

/** Where each statement starts, up to one whose brackets do not pair up. */
function logicalLines(text: string): { lines: Line[]; whole: boolean } {
  const lines: Line[] = [{ start: 0, indent: 0, after: 0 }];
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    toBracketOrLineEnd.lastIndex = at;
    toBracketOrLineEnd.test(text);
    at = toBracketOrLineEnd.lastIndex;
    const found = text[at];
    if (found === '(' || found === '[' || found === '{') depth++;
    else if (found === ')' || found === ']' || found === '}') depth--;
    else if (found !== '\n') at--;
    else if (depth === 0) {
      nextCode.lastIndex = at;
      const indent = nextCode.exec(text)?.[1]?.length ?? 0;
      lines.push({ start: nextCode.lastIndex, indent, after: at });
      at = nextCode.lastIndex - 1;
    }
    if (found === undefined) break;
  }
  return { lines, whole: depth === 0 };
}

/** Python itself allows 100 levels. */
const deepestIndent = 400;
const functionStart = /(?:async\s+)?def\s+(\w*)/y;
const docstringStart = /[ru]?["']/iy;
const bodiesThatDeclare = /^__(init|getattr)__$/;
const saysSomethingOfTheApi = /Deprecat|FutureWarning|__all__/;

function matchAt(pattern: RegExp, text: string, index: number) {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

export interface Outline {
  /** Each function's body is cut down to its docstring, and every line is where it was. */
  code: string;
  /** The parser mends an unclosed bracket without reporting it. */
  brokenLine?: number;
}

export function outline(text: string): Outline {
  const { lines, whole } = logicalLines(text);
  const lineAt = (line?: Line) => text.slice(0, line?.start).split('\n').length;
  const tooDeep = lines.find(({ indent }) => indent > deepestIndent);
  if (tooDeep) return { code: text.slice(0, tooDeep.start), brokenLine: lineAt(tooDeep) };
  if (!whole) return { code: text, brokenLine: lineAt(lines.at(-1)) };
  const pieces: string[] = [];
  let copied = 0;
  const endBefore = (line?: Line) => line?.after ?? text.length;
  lines.forEach((line, index) => {
    const name = line.start < copied ? undefined : matchAt(functionStart, text, line.start)?.[1];
    const first = lines[index + 1];
    if (name === undefined || !first || first.indent <= line.indent || bodiesThatDeclare.test(name)) return;
    let end = index + 2;
    while ((lines[end]?.indent ?? 0) > line.indent) end++;
    const hasDocstring = matchAt(docstringStart, text, first.start);
    const from = hasDocstring ? endBefore(lines[index + 2]) : first.start;
    const body = text.slice(from, endBefore(lines[end]));
    if (saysSomethingOfTheApi.test(body)) return;
    pieces.push(text.slice(copied, from), hasDocstring ? '' : 'pass', body.replace(/[^\n]+/g, ''));
    copied = from + body.length;
  });
  return { code: pieces.join('') + text.slice(copied) };
}
