import { filledItems, isOneTuple, nestTokens, type Group, type Token } from '../token-tree';
import { stringLiteral } from './outline';

const tokenPattern = new RegExp(
  `#.*|[a-zA-Z]{0,2}(?:${stringLiteral})|\\d[\\d_.]*[eE][+-]\\d+|[\\w.\\x80-\\uffff]+|->|\\*\\*|//|<<|>>|[<>=!:]=|[^\\s\\\\]`,
  'g',
);
const keyword = /^(?:and|or|not|in|is|if|else|for|lambda|await)$/;
const endsOperand = /[\w"'.\x80-\uffff]$/;
const prefixOperator = /^(?:[-+~*@]|\*\*)$/;

const isOperand = (token?: Token) =>
  typeof token === 'string' ? endsOperand.test(token) && !keyword.test(token) : token !== undefined;

/** Double quotes wherever they need no escape, as the common formatters choose. */
function printString(token: string): string {
  const [, prefix, inside = ''] = /^([a-z]{0,2})'(?!'')([^"]*)'$/i.exec(token) ?? [];
  const quoted = prefix === undefined || inside.includes("\\'") ? token : `${prefix}"${inside}"`;
  return quoted.replaceAll('\n', '\\n');
}

const isDocCall = ([name, call]: Token[]) => typeof name === 'string' && /(^|\.)Doc$/.test(name) && call;

/** Without parentheses that only wrap a long line, and without `Doc("…")`, which is prose. */
function simplified(tokens: Token[]): Token[] {
  if (tokens.every((token) => typeof token === 'string')) return tokens;
  const kept: Token[] = [];
  tokens.forEach((token, index) => {
    if (typeof token === 'string') return kept.push(token);
    const [before = ':', after = '='] = [tokens[index - 1], tokens[index + 1]];
    const [only = []] = token.items;
    const standsAlone = (before === ':' || before === '=' || before === '->') && after === '=';
    if (token.open === '(' && standsAlone && token.items.length === 1 && only.length > 0)
      return simplified(only).forEach((inner) => kept.push(inner));
    if (typeof before !== 'string' || !before.endsWith('Annotated')) return kept.push(token);
    const items = filledItems(token).filter((item) => !isDocCall(item));
    if (items.length > 1) kept.push({ ...token, items });
    else kept.splice(-1, 1, ...simplified(only));
  });
  return kept;
}

function printItem(item: Token[], open: string): string {
  let text = '';
  let spacesEquals = open !== '(';
  let glued = true;
  let previous: Token | undefined;
  for (const token of simplified(item)) {
    const followsOperand = isOperand(previous);
    previous = token;
    if (typeof token !== 'string') {
      text += (glued || followsOperand ? '' : ' ') + printGroup(token, followsOperand);
      glued = false;
      continue;
    }
    if (token === ':') spacesEquals = true;
    const tight: boolean = token === '=' && !spacesEquals;
    const attached = glued || tight || token === ':' || (token[0] === '.' && followsOperand);
    text += (attached ? '' : ' ') + (/["']$/.test(token) ? printString(token) : token);
    glued = tight || (!followsOperand && prefixOperator.test(token));
  }
  return text;
}

function printGroup(group: Group, isCall: boolean): string {
  const items = filledItems(group).map((item) => printItem(item, group.open));
  return group.open + items.join(', ') + (isOneTuple(group) && !isCall ? ',' : '') + group.close;
}

function tokenTree(code: string): Group {
  const all = code.match(tokenPattern) ?? [];
  const tokens = code.includes('#') ? all.filter((token) => token[0] !== '#') : all;
  if (tokens.at(-1) === ':') tokens.pop();
  return nestTokens(tokens, '([{');
}

/** The types of a function's parameters, by name. */
export function parameterTypes(header: string): Map<string, string> {
  const list = tokenTree(header).items[0]?.find((token) => typeof token === 'object' && token.open === '(');
  const typed = (typeof list === 'object' ? list.items : []).filter(([, colon]) => colon === ':');
  return new Map(
    typed.map((item) => [
      String(item[0]),
      printItem(item.slice(2, item.includes('=') ? item.indexOf('=') : undefined), ''),
    ]),
  );
}

/** Python on one line, the same however it was wrapped, spaced, quoted or commented. A header loses its colon. */
export const oneLinePython = (code: string) => printGroup(tokenTree(code), false);

const literalPattern = new RegExp(`#.*|([a-zA-Z]{0,2})(${stringLiteral})`, 'g');
const wholeLiteral = new RegExp(`^[ru]?(?:${stringLiteral})$`, 'i');

export const isStringCode = (code: string) => /^.?["']/.test(code) && wholeLiteral.test(code);

const escapes: Record<string, string> = { n: '\n', t: '\t', b: '', f: '\f', '\n': '' };

/** The text of the string literals in the code, joined as Python joins those that stand side by side. */
export function stringValue(code: string): string {
  let value = '';
  for (const [, prefix = '', literal] of code.matchAll(literalPattern)) {
    if (!literal) continue;
    const quotes = /^("""|''')/.test(literal) ? 3 : 1;
    const inside = literal.slice(quotes, -quotes);
    value += /r/i.test(prefix)
      ? inside
      : inside.replace(/\\([ntbf\n\\"'])/g, (_, c: string) => escapes[c] ?? c);
  }
  return value;
}
