// YAML text to data, within limits. The library spends up to a kilobyte on a token and has quadratic checks
// of its own, so a file's size alone does not bound the work.
import {
  Composer,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  type CST,
  type Document,
  type Node,
  type YAMLMap,
} from 'yaml';

const limits = { levels: 100, entries: 10_000, lines: 200_000, tokens: 400_000, copies: 200_000 };

export class YamlFault extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

type FaultAt = (offset: number, problem: string) => YamlFault;

/** The first fault ends the reading. `asText` leaves every value but null as it was typed. */
export function readYamlText(text: string, { asText = false } = {}) {
  const lines = new LineCounter();
  const lineAt = (offset: number) => lines.linePos(offset).line;
  const faultAt: FaultAt = (offset, problem) => new YamlFault(problem, lineAt(offset));
  const composer = new Composer({
    merge: true,
    logLevel: 'error',
    uniqueKeys: false,
    ...(asText && { schema: 'failsafe', customTags: ['null'] }),
  });
  let first: YamlFault | undefined;
  // The library would keep an Error, with its stack, for every fault and warning.
  composer['onError'] = (
    at: number | [number] | CST.Token,
    _: string,
    problem: string,
    isWarning = false,
  ) => {
    const offset = typeof at === 'number' ? at : Array.isArray(at) ? at[0] : at.offset;
    if (!isWarning) throw (first ??= faultAt(offset, problem));
  };
  const tokens = oneDocument(tokensOf(text, lines, faultAt), faultAt);
  const [document] = composer.compose(tokens, true, text.length);
  if (!document) throw faultAt(0, 'There is no document');
  const [syntax] = document.errors;
  if (syntax) throw faultAt(syntax.pos[0], syntax.message);
  writeOutAliases(document, faultAt);
  return { value: document.toJS() as unknown, contents: document.contents, lineAt };
}

/** Token by token, so that a file past a limit is refused before it has cost much. */
function* tokensOf(text: string, lines: LineCounter, faultAt: FaultAt) {
  const parser = new Parser(lines.addNewLine);
  const past = (limit: number, what: string) =>
    faultAt(parser.offset, `More than the limit of ${limit.toLocaleString('en')} ${what}`);
  let tokens = 0;
  lines.addNewLine(0);
  // YAML ends a line at a bare CR too, which the library does not.
  for (const lexeme of new Lexer().lex(text.replace(/\r(?!\n)/g, '\n'))) {
    yield* parser.next(lexeme);
    const open = parser.stack.at(-1);
    if (parser.stack.length > limits.levels)
      throw faultAt(parser.offset, `Nested deeper than the limit of ${limits.levels} levels`);
    if (open && 'items' in open && open.items.length > limits.entries + 1)
      throw past(limits.entries, 'entries in one list or mapping');
    if (lines.lineStarts.length > limits.lines + 1) throw past(limits.lines, 'lines');
    if (!lexerPadding.test(lexeme) && ++tokens > limits.tokens)
      throw past(limits.tokens, 'keys, values and punctuation marks');
  }
  yield* parser.end();
}

/** White space, and the control character that the lexer puts before a scalar. */
const lexerPadding = /^[\0- ]*$/;

/** An empty document after the first is only a closing `---`. */
function* oneDocument(tokens: Iterable<CST.Token>, faultAt: FaultAt) {
  let documents = 0;
  for (const token of tokens) {
    if (token.type === 'error')
      throw faultAt(token.offset, token.message + (token.source && `: ${JSON.stringify(token.source)}`));
    if (token.type !== 'document' || documents++ === 0) yield token;
    else if (token.value) throw faultAt(token.offset, 'A second document starts here. Remove the --- line');
  }
}

/** Puts each anchor's node in the place of its aliases, and counts what that will copy. */
function writeOutAliases(document: Document, faultAt: FaultAt): void {
  const anchors = new Map<string, { node: Node; size?: number }>();
  let [size, copies] = [0, 0];
  const copy = (count: number, node: Node) => {
    if ((copies += count) <= limits.copies) return;
    const limit = limits.copies.toLocaleString('en');
    throw faultAt(startOf(node), `Aliases and nested keys repeat more than the limit of ${limit} values`);
  };
  const walk = (node: unknown): unknown => {
    const before = size;
    if (isPair(node)) {
      node.key = walk(node.key);
      // The library prints such a key to make a string of it.
      if (isCollection(node.key)) copy(size - before, node.key);
      node.value = walk(node.value);
    } else if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor?.size) {
        const cause = anchor
          ? 'lies inside its own anchor'
          : 'has no anchor above it. If it is text, quote it';
        throw faultAt(startOf(node), `The alias *${node.source} ${cause}`);
      }
      size += anchor.size;
      copy(anchor.size, node);
      return anchor.node;
    } else if (isScalar(node) || isCollection(node)) {
      const own: { node: Node; size?: number } = { node };
      if (node.anchor) anchors.set(node.anchor, own);
      node.anchor &&= undefined;
      // A long text counts as several values.
      if (isScalar(node)) size += (node.source?.length ?? 0) >> 5;
      else node.items = node.items.map(walk);
      if (isMap(node)) refuseRepeatedKeys(node, faultAt);
      own.size = ++size - before;
    }
    return node;
  };
  walk(document.contents);
}

function refuseRepeatedKeys({ items }: YAMLMap, faultAt: FaultAt): void {
  const seen = new Set<unknown>();
  for (const key of items.map(({ key }) => key).filter(isScalar)) {
    if (seen.has(key.value))
      throw faultAt(startOf(key), `Map keys must be unique: "${key.source}" is here twice`);
    seen.add(key.value);
  }
}

export const startOf = (node: unknown) => (isNode(node) && node.range?.[0]) || 0;
