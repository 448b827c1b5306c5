// `macro_rules!`: match a call against the arms, and write out the first that fits.
import type { Passage } from './lexing';
import { fragments } from './macro-fragments';
import { insideOf, lex, opens, type MacroToken } from './macro-tokens';

export interface Arm {
  pattern: MacroToken;
  output: MacroToken;
}

export function armsOf(definition: Passage): Arm[] {
  const tokens = lex(definition);
  return tokens.flatMap((pattern, index) => {
    const output = tokens[index + 2];
    return tokens[index + 1]?.text === '=>' && output ? { pattern, output } : [];
  });
}

/** What a `$name` took, or for one inside `$(…)*`, what all the names there took each time round. */
type Capture = { tokens: MacroToken[] } | { rounds: Captures[] };
type Captures = Map<string, Capture>;

/** The `$(…) SEPARATOR OPERATOR` that starts at `at`. */
function repetitionAt(tokens: MacroToken[], at: number) {
  const group = tokens[at + 1];
  if (tokens[at]?.text !== '$' || !group || !opens(group, '(')) return undefined;
  const isOperator = (index: number) => /^[*+?]$/.test(tokens[index]?.text ?? '');
  // In `$(…)+*` the plus separates.
  let last = isOperator(at + 2) && tokens[at + 3]?.text === '*' && tokens[at + 3]?.joint ? at + 3 : at + 2;
  while (last < tokens.length && !isOperator(last)) last++;
  const names = group.text.match(/\$\w+/g) ?? [];
  return {
    body: insideOf(group),
    names,
    separator: tokens.slice(at + 2, last),
    operator: tokens[last]?.text,
    last,
  };
}

/** How far into the input the pattern reaches, or undefined where it does not fit. */
function match(
  pattern: MacroToken[],
  input: MacroToken[],
  from: number,
  captures: Captures,
): number | undefined {
  let at: number | undefined = from;
  for (let index = 0; index < pattern.length && at !== undefined; index++) {
    const [wanted, given]: [MacroToken, MacroToken?] = [pattern[index] as MacroToken, input[at]];
    const repetition = repetitionAt(pattern, index);
    if (repetition) {
      const rounds: Captures[] = [];
      while (at < input.length && !(repetition.operator === '?' && rounds.length > 0)) {
        const round: Captures = new Map();
        const start: number | undefined =
          rounds.length > 0 ? match(repetition.separator, input, at, round) : at;
        const end: number | undefined =
          start === undefined ? start : match(repetition.body, input, start, round);
        if (end === undefined || end === at) break;
        rounds.push(round);
        at = end;
      }
      if (repetition.operator === '+' && rounds.length === 0) return undefined;
      for (const name of repetition.names) captures.set(name, { rounds });
      index = repetition.last;
    } else if (wanted.text[0] === '$' && pattern[index + 1]?.text === ':') {
      const end: number | undefined = fragments[pattern[(index += 2)]?.text ?? '']?.(input, at);
      captures.set(wanted.text, { tokens: input.slice(at, end ?? at) });
      at = end;
    } else {
      const fits = opens(wanted)
        ? given && given.text[0] === wanted.text[0] && fitsWhole(wanted, insideOf(given), captures)
        : wanted.text === given?.text;
      at = fits ? at + 1 : undefined;
    }
  }
  return at;
}

const fitsWhole = (pattern: MacroToken, input: MacroToken[], captures: Captures) =>
  match(insideOf(pattern), input, 0, captures) === input.length;

const mostTokens = 200_000;

function write(output: MacroToken[], captures: Captures, written: MacroToken[]): void {
  for (let index = 0; index < output.length; index++) {
    if (written.length > mostTokens) throw new RangeError('The macro makes too much.');
    const token = output[index] as MacroToken;
    const capture = captures.get(token.text);
    const repetition = repetitionAt(output, index);
    const repeated = repetition?.names.flatMap((name) => {
      const taken = captures.get(name);
      return taken && 'rounds' in taken ? { name, rounds: taken.rounds } : [];
    });
    // Where nothing repeats, the `$(…)` belongs to a macro that this one defines.
    if (repetition && repeated?.[0]) {
      repeated[0].rounds.forEach((_, round) => {
        const inner = new Map(captures);
        for (const { name, rounds } of repeated) inner.set(name, rounds[round]?.get(name) ?? { tokens: [] });
        if (round > 0) written.push(...repetition.separator);
        write(repetition.body, inner, written);
      });
      index = repetition.last;
    } else if (capture && 'tokens' in capture)
      capture.tokens.forEach((one, at) => written.push(at > 0 ? one : { ...one, joint: false }));
    else if (opens(token) && token.text.includes('$')) {
      written.push({ locate: token.locate, text: token.text.slice(0, 1) });
      write(insideOf(token), captures, written);
      written.push({ locate: (written.at(-1) ?? token).locate, text: token.text.slice(-1) });
    } else written.push(token.text === '$crate' ? { ...token, text: 'crate' } : token);
  }
}

/** Undefined where no arm fits, or where the macro nests or makes more than any real one does. */
export function expandRules(arms: Arm[], input: MacroToken[]): MacroToken[] | undefined {
  try {
    for (const { pattern, output } of arms) {
      const [captures, written]: [Captures, MacroToken[]] = [new Map(), []];
      if (!fitsWhole(pattern, input, captures)) continue;
      write(insideOf(output), captures, written);
      return written;
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}
