// What the parser is given: a file without function bodies, tables, comments or the insides of macros. They
// are most of the work, and they hold the newest syntax and syntax of a macro's own.
import { closerOf, commentOrLiteral, isComment, lineEndsIn } from './lexing';

export interface Outline {
  /** Every line is where it was. A comment is now `/*N…` and a macro `m!{N}`, where N is its index in `cut`. */
  code: string;
  cut: string[];
  /** Where a bracket opens that never closes, one closes that never opened, or they nest past reason. */
  unpairedAt?: number;
}

const marksOfInterest = [
  commentOrLiteral,
  /(?<newer>\bunsafe(?= extern( "\w+")? \{)|\bsafe(?= (fn|static)\b)|\bunsafe(?= static\b)|<>)/.source,
  /(?<macro>\b\w+(?:\s?::\s?\w+){0,9}\s?!\s*(?:(?:r#)?\w+\s*)?[([{])/.source,
  /\bfn\s+(?=\w)|(?<!')\b(?:const|static)\s+(?:mut\s+)?\w+\s*:[^=;,>{}()]{0,99}(?:\[[^\]]{0,99}\]\s*)?=|[()[\]{};]/
    .source,
].join('|');
const deepest = 200;
const continuesType = /\s*[>,]/y;

export function outline(text: string): Outline {
  const marks = new RegExp(marksOfInterest, 'g');
  const [pieces, cut, open]: [string[], string[], number[]] = [[], [], []];
  let copied = 0;
  /** The function whose body, or the constant whose value, comes next at this depth. */
  let awaited: { part: 'body' | 'value'; depth: number } | undefined;
  /** Where the last thing ended that an item may follow. */
  let itemStart = 0;
  const replace = (from: number, to: number, before = '', after = '') => {
    pieces.push(text.slice(copied, from), before, lineEndsIn(text.slice(from, to)), after);
    marks.lastIndex = itemStart = copied = to;
  };
  const finish = (unpairedAt?: number) => ({ code: pieces.join('') + text.slice(copied), cut, unpairedAt });
  for (let found = marks.exec(text); found; found = marks.exec(text)) {
    const [{ 0: mark, index, groups }, end] = [found, marks.lastIndex];
    const part = awaited?.depth === open.length ? awaited.part : undefined;
    if (open.length > deepest) return { ...finish(index), code: '' };
    if (isComment(mark)) replace(index, end, `/*${cut.push(mark) - 1}`, '*/');
    else if (groups?.['newer']) replace(index, end);
    else if (/^fn\s/.test(mark)) awaited = { part: 'body', depth: open.length };
    else if (/^(const|static)\s/.test(mark) && !/[<,]\s*$/.test(text.slice(Math.max(0, index - 80), index)))
      awaited ??= { part: 'value', depth: open.length };
    else if (groups?.['macro'] || '([{'.includes(mark)) {
      const isItem = groups?.['macro'] && !awaited && /^[\s:]*$/.test(text.slice(itemStart, index));
      const isCut = isItem || part === 'value' || (part === 'body' && mark === '{');
      const close = isCut ? closerOf(text, end - 1) + 1 : 0;
      if (isCut && close === 0) return finish(index);
      continuesType.lastIndex = close;
      if (isItem) replace(index, close, `m!{${cut.push(text.slice(index, close)) - 1}`, '}');
      else if (isCut && (part === 'value' || !continuesType.test(text))) {
        replace(end, close, '', text[close - 1]);
        if (part === 'body') awaited = undefined;
      } else if (open.push(index) && mark === '{') itemStart = end;
    } else if (';)]}'.includes(mark)) {
      if (part) awaited = undefined;
      if (mark !== ';' && open.pop() === undefined) return finish(index);
      if (mark !== ')') itemStart = end;
    }
  }
  return finish(open[0]);
}
