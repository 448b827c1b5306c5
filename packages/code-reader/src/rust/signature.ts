import { filledItems, isOneTuple, nestTokens, type Group, type Token } from '../token-tree';
import { tokensOf } from './lexing';

const keyword = /^(?:mut|const|dyn|as|where|in|unsafe|pub|'\w+)$/;
const isName = (token?: Token) => typeof token === 'string' && /\w$/.test(token) && !keyword.test(token);
const isGroup = (token: Token | undefined, open: string) => typeof token === 'object' && token.open === open;

/** Without attributes, visibility, and the `mut` of a parameter, which only its function's body sees. */
function bare(item: Token[], open: string): Token[] {
  let start = 0;
  while (item[start] === '#' && isGroup(item[start + 1], '[')) start += 2;
  if (item[start] === 'pub' || (item[start] === 'mut' && open === '(')) start++;
  return start === 0 ? item : item.slice(start);
}

function isAttached(token: Token, previous: Token, beforeThat?: Token): boolean {
  if (typeof previous === 'string' && /^([&*?#-]|::)$/.test(previous)) return true;
  if (previous === '!') return !isGroup(token, '{') && token !== 'where';
  // `impl<T> <T as Trait>::X` and `for<'a> (A, B)` hold two groups that are not one call.
  const endsPath =
    isName(previous) || (isGroup(previous, '<') && beforeThat !== 'impl' && beforeThat !== 'for');
  if (typeof token === 'string')
    return (
      /^[:;]$/.test(token) ||
      (/^(::|!)$/.test(token) && endsPath && previous !== 'impl' && previous !== 'for')
    );
  if (previous === 'for' || previous === 'impl') return token.open === '<';
  return endsPath && (token.open === '(' || token.open === '<');
}

export function printTokens(item: Token[]): string {
  return item.reduce<string>((text, token, index) => {
    const previous = item[index - 1];
    const attached = previous === undefined || isAttached(token, previous, item[index - 2]);
    const isCall = attached && (isName(previous) || isGroup(previous, '<'));
    const printed = typeof token === 'string' ? token.replaceAll('\n', '\\n') : printGroup(token, isCall);
    return text + (attached ? '' : ' ') + printed;
  }, '');
}

function printGroup(group: Group, isCall: boolean): string {
  const inside = filledItems(group)
    .map((item) => printTokens(bare(item, group.open)))
    .join(', ');
  if (group.open === '{') return inside ? `{ ${inside} }` : '{}';
  return group.open + inside + (isOneTuple(group) && !isCall ? ',' : '') + group.close;
}

/** A declaration on one line, the same however it was wrapped, spaced or commented. */
export const oneLineRust = (code: string) => printGroup(nestTokens(tokensOf(code), '([{<'), false);

/** What follows a function's own arrow, and not that of a closure among its parameters or bounds. */
export function returnType(header: string): string | undefined {
  const [tokens = []] = nestTokens(tokensOf(header), '([{<').items;
  const [arrow, where] = [tokens.indexOf('->'), tokens.indexOf('where')];
  return arrow < 0 || (where >= 0 && where < arrow) ? undefined : printTokens(tokens.slice(arrow + 1));
}

/** How to call a macro's arm. Its commas are part of the pattern, so every token stays. */
export function macroArm(name: string, pattern: string): string {
  const tokens = tokensOf(pattern).slice(1, -1);
  const repeats: boolean[] = [];
  let text = '';
  let awaitsRepeat = false;
  tokens.forEach((token, index) => {
    const previous = tokens[index - 1] ?? '(';
    const isFragment = previous === ':' && tokens[index - 2]?.startsWith('$');
    const attached =
      awaitsRepeat || isFragment || /^([([$#@.]|::)$/.test(previous) || /^([)\],:;.]|::)$/.test(token);
    text += (attached ? '' : ' ') + token;
    if (token === '(') repeats.push(previous === '$');
    awaitsRepeat = token === ')' ? (repeats.pop() ?? false) : awaitsRepeat && !'*+?'.includes(token);
  });
  return `${name}!(${text})`;
}
