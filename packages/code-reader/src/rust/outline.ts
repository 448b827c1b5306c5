// What the parser is given: a file without function bodies, comments or the insides of macros. They are most
// of the work, and they hold the newest syntax and syntax of a macro's own.
import { closerOf, commentOrLiteral, isComment, lineEndsIn } from './lexing';

export interface Outline {
  /** Every line is where it was. A comment is now `/*N…` and a macro `m!{N}`, where N is its index in `cut`. */
  code: string;
  cut: string[];
  bracketsPair: boolean;
}

const macroStart = /\b\w+(?:\s?::\s?\w+){0,9}\s?!\s*(?:(?:r#)?\w+\s*)?[([{]/;
const continuesType = /\s*[>,]/y;

export function outline(text: string): Outline {
  const marks = new RegExp(`${commentOrLiteral}|\\bfn\\s+\\w|${macroStart.source}|[()[\\]{};]`, 'g');
  const [pieces, cut]: [string[], string[]] = [[], []];
  let copied = 0;
  let depth = 0;
  let functionDepth: number | undefined;
  /** Where the last thing ended that an item may follow. */
  let itemStart = 0;
  const replace = (from: number, to: number, before: string, after: string) => {
    pieces.push(text.slice(copied, from), before, lineEndsIn(text.slice(from, to)), after);
    marks.lastIndex = itemStart = copied = to;
  };
  for (let found = marks.exec(text); found; found = marks.exec(text)) {
    const [{ 0: mark, index }, end] = [found, marks.lastIndex];
    const last = mark.at(-1) ?? '';
    if (isComment(mark)) replace(index, end, `/*${cut.push(mark) - 1}`, '*/');
    else if (/^fn\s/.test(mark)) functionDepth ??= depth;
    else if ('([{'.includes(last)) {
      const isMacro =
        mark.length > 1 && functionDepth === undefined && /^[\s:]*$/.test(text.slice(itemStart, index));
      const isBody = mark === '{' && depth === functionDepth;
      const close = isMacro || isBody ? closerOf(text, end - 1) + 1 : undefined;
      if (close === 0) return { code: pieces.join('') + text.slice(copied), cut, bracketsPair: false };
      continuesType.lastIndex = close ?? 0;
      if (close && isMacro) replace(index, close, `m!{${cut.push(text.slice(index, close)) - 1}`, '}');
      else if (close && !continuesType.test(text)) {
        replace(index, close, '{', '}');
        functionDepth = undefined;
      } else {
        depth++;
        if (mark === '{') itemStart = end;
      }
    } else if (mark.length === 1) {
      if (mark !== ';') depth--;
      if (mark !== ')') itemStart = end;
      if (depth < (functionDepth ?? 0) + Number(mark === ';')) functionDepth = undefined;
    }
  }
  return { code: pieces.join('') + text.slice(copied), cut, bracketsPair: depth === 0 };
}
