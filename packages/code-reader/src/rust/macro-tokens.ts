// Tokens as macros take and give them. Each knows where it was written, so that what a macro makes can be cited.
import { anyToken, closerOf, isComment, lineEndsIn, type Passage } from './lexing';

/** A bracket and all that it holds is one token, which is looked into only if a macro does. */
export interface MacroToken extends Passage {
  /** No space came before it, as with the second half of `<<`. */
  joint?: boolean;
  inside?: MacroToken[];
}

export const opens = (token: MacroToken | undefined, brackets = '([{') =>
  brackets.includes(token?.text[0] ?? ' ');

/** A macro sees a doc comment as `#[doc = "…"]`. */
function docTokens(comment: string): string[] {
  const lines = comment.startsWith('/*') ? [comment.slice(0, -2)] : comment.split(/\n\s*/);
  const docs = lines.filter((line) => /^(\/\/(!|\/(?!\/))|\/\*(!|\*(?![*/])))/.test(line));
  if (docs.length === 0) return [];
  const text = docs.map((line) => line.replace(/^... ?/, '')).join('\n');
  return ['#', ...(docs[0]?.[2] === '!' ? ['!'] : []), `[doc = r########" ${text}"########]`];
}

export function lex({ text, locate }: Passage): MacroToken[] {
  const tokens: MacroToken[] = [];
  const pattern = new RegExp(anyToken, 'g');
  let [row, counted, previousEnd] = [0, 0, -1];
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    const { 0: start, index } = found;
    if ('([{'.includes(start)) pattern.lastIndex = closerOf(text, index) + 1 || text.length;
    row += lineEndsIn(text.slice(counted, index)).length;
    const [first, whole] = [row, text.slice(index, pattern.lastIndex)];
    for (const one of isComment(whole) ? docTokens(whole) : [whole])
      tokens.push({ text: one, locate: (more) => locate(first + more), joint: index === previousEnd });
    [counted, previousEnd] = [index, pattern.lastIndex];
  }
  return tokens;
}

export const insideOf = (group: MacroToken) =>
  (group.inside ??= lex({ ...group, text: group.text.slice(1, -1) }));

/** The tokens as text again, with a new row wherever the next one was written somewhere else. */
export function passageOf(tokens: MacroToken[]): Passage {
  const rows: ReturnType<Passage['locate']>[] = [];
  let text = '';
  let previous = '';
  for (const token of tokens) {
    const [here, last] = [token.locate(0), rows.at(-1)];
    const isOperator = token.joint && /^[^\w\s"']+$/.test(previous + token.text);
    if (isOperator || (here.line === last?.line && here.file === last.file))
      text += isOperator || token.text === '!' ? '' : ' ';
    else if (rows.push(here) > 1) text += '\n';
    const lines = lineEndsIn(token.text).length;
    for (let row = 1; row <= lines; row++) rows.push(token.locate(row));
    text += token.text;
    previous = token.text.slice(-1);
  }
  return { text, locate: (row) => rows[Math.min(row, rows.length - 1)] ?? { file: '', line: 1 } };
}
