export const deepestNesting = 1000;

/** In characters: `a=` 2,500 times. */
const shortestLongChain = 5000;

/** The parser overflows its stack, and ends the process, at a few thousand levels. So this is asked first. */
export const nestsTooDeep = (text: string) =>
  text.length >= 2 * deepestNesting &&
  ((seemsDeep(text) && seemsDeep(text.replace(stringsAndComments, ''))) ||
    (text.length >= shortestLongChain && chainsTooLong(text)));

const stringsAndComments = /"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

function seemsDeep(text: string): boolean {
  let brackets = 0;
  let angles = 0;
  const marks = text.replace(/[^()[\]{}<>;]+/g, '');
  for (let index = 0; index < marks.length && brackets + angles < deepestNesting; index++) {
    const mark = marks[index];
    if (mark === '(' || mark === '[' || mark === '{') brackets++;
    else if (mark === '<') angles++;
    else if (mark === '>') angles = Math.max(angles - 1, 0);
    else {
      // A `<` that is still open by now was a comparison.
      angles = 0;
      if (mark !== ';' && brackets > 0) brackets--;
    }
  }
  return brackets + angles >= deepestNesting;
}

const regularExpression = /\/(?<=[(,=:!&|?] ?\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,99}\]){1,300}\//;
const statementEnd = /\n(?<=[\w"'`)\]}]\r?\n)(?=[ \t]*\w)/;
const operator = /[-()[\]{};,?=+*/%&|^!~.<`]|\b(?:if|for|while|new|typeof|await|as|in)\b/;
const link = new RegExp(
  [stringsAndComments, regularExpression, statementEnd, operator].map(({ source }) => source).join('|'),
  'g',
);

/** The stack that one link takes, as a share of a bracket's. A union may well list 10,000 icons. */
const costOf = (token: string) => (token === '?' || token === '=' ? 0.4 : token === '|' ? 0.05 : 0.1);

/** Each link of `a + b + …`, `a ? b : …` or `else if` is one more level of the tree, with no bracket to show it. */
function chainsTooLong(text: string): boolean {
  const outer: { floor: number; depth: number }[] = [];
  /** The depth at which each expression between the current brackets starts. */
  let floor = 0;
  let depth = 0;
  for (const [token] of text.matchAll(link)) {
    if (token === ',' || token === ';' || token === '\n') depth = floor;
    else if (token === '(' || token === '[' || token === '{') {
      outer.push({ floor, depth: (depth += costOf(token)) });
      floor = depth;
    } else if (token === ')' || token === ']' || token === '}')
      ({ floor, depth } = outer.pop() ?? { floor: 0, depth: 0 });
    // An `else` may follow any semicolon, so these are taken to nest until their block ends.
    else if (token === 'if' || token === 'for' || token === 'while') depth = floor += 0.3;
    else if (!/^["']|^\/./.test(token)) depth += costOf(token);
    if (depth >= deepestNesting) return true;
  }
  return false;
}
