// How far each kind of `$name:fragment` reaches. The input is known to compile, so nothing is validated.
import { opens, type MacroToken } from './macro-tokens';

/** The index after the fragment that starts at `at`, or undefined where none does. */
type Reach = (tokens: MacroToken[], at: number) => number | undefined;

const one =
  (pattern: RegExp): Reach =>
  (tokens, at) =>
    pattern.test(tokens[at]?.text ?? '') ? at + 1 : undefined;

const needsMore = /^(dyn|impl|mut|const|for|unsafe|extern|as|if|else|match|move|ref|let|return|'\w+|"C")$/;
const isWord = (text: string) => /^[\w"'\x80-\uffff]/.test(text);

/** Up to one of `stops`, or to a word that begins the next one, as in `$($t:ty)*` given `u8 u16`. */
const run =
  (stops: RegExp, isType: boolean): Reach =>
  (tokens, at) => {
    let end = at;
    let isComplete = false;
    for (let angles = 0; end < tokens.length; end++) {
      const text = tokens[end]?.text ?? '';
      const startsAnother = isWord(text) ? isType || !/^(as|else)$/.test(text) : isType && text[0] === '[';
      if (angles === 0 && (stops.test(text) || (isComplete && startsAnother))) break;
      const isAngle: boolean =
        (text === '<' && (isType || tokens[end - 1]?.text === '::')) || (text === '>' && angles > 0);
      if (isAngle) angles += text === '<' ? 1 : -1;
      isComplete = isWord(text) ? !needsMore.test(text) : opens(tokens[end]) || (isAngle && text === '>');
    }
    return end > at && !/^[@#]$/.test(tokens[at]?.text ?? '') ? end : undefined;
  };

const item: Reach = (tokens, at) => {
  let endsAtBrace = true;
  let hasKeyword = false;
  for (let end = at; end < tokens.length; end++) {
    const text = tokens[end]?.text ?? '';
    if (!hasKeyword && /^(use|const|static|type)$/.test(text)) endsAtBrace = false;
    if (text === 'fn' && !hasKeyword) endsAtBrace = true;
    hasKeyword ||= /^(fn|struct|enum|union|impl|trait|mod|:|=)$/.test(text);
    if (text === ';' || (endsAtBrace && text[0] === '{')) return end + 1;
  }
};

const type = run(/^([,;=>|:]$|=>|\{|as$|where$)/, true);
const expression = run(/^([,;]|=>)$/, false);
const pattern = run(/^([,;=]|=>|if|in)$/, false);
const literal = one(/^([\d"]|[bcr]+#*["']|'.*'$|true$|false$)/);

export const fragments: Record<string, Reach> = {
  tt: one(/./),
  ident: one(/^(r#|_\w|[a-z\x80-\uffff])(?![^]*["'])/i),
  lifetime: one(/^'\w+$/),
  block: one(/^\{/),
  literal: (tokens, at) => literal(tokens, tokens[at]?.text === '-' ? at + 1 : at),
  vis: (tokens, at) =>
    tokens[at]?.text !== 'pub'
      ? at
      : /^\(\s*(crate|super|self|in)\b/.test(tokens[at + 1]?.text ?? '')
        ? at + 2
        : at + 1,
  item,
  ty: type,
  path: type,
  meta: expression,
  expr: expression,
  expr_2021: expression,
  stmt: expression,
  pat: pattern,
  pat_param: pattern,
};
