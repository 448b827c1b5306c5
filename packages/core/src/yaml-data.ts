import * as v from 'valibot';
import { Composer, isMap, isNode, isScalar, Lexer, LineCounter, Parser, visit, type Document } from 'yaml';
import { errorMessage, SkfError } from './errors';

export type DataPath = readonly (string | number)[];

export interface YamlData<Data> {
  data: Data;
  /** The line, in the file, of the value at this path or of its nearest parent. */
  lineOf(path: DataPath): number;
}

interface YamlSource {
  file: string;
  firstLine?: number;
  /** Leaves every value but null as it was typed: 3.10 stays "3.10". */
  asText?: boolean;
}

const deepest = 100;

/** Parses and validates YAML that a person typed. Errors name the file and line. Empty YAML is `{}`. */
export function parseYaml<Schema extends v.GenericSchema>(
  text: string,
  schema: Schema,
  { file, firstLine = 1, asText }: YamlSource,
): YamlData<v.InferOutput<Schema>> {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number) => lineCounter.linePos(offset).line + firstLine - 1;
  const refuse = (problems: string[]) =>
    new SkfError(
      [...pasteMarks(text, file, firstLine), ...problems].slice(0, 10).join('\n'),
      `Correct ${file}, then run the command again.`,
    );
  const faultAt = (offset: number, problem: string) => refuse([`${file}:${lineAt(offset)}: ${problem}`]);

  if (text.includes('\0')) throw refuse([`${file} is not UTF-8 text: save it as UTF-8`]);
  const [document, ...later] = new Composer({
    merge: true,
    logLevel: 'error',
    // The library's own check of keys takes quadratic time.
    uniqueKeys: false,
    ...(asText && { schema: 'failsafe', customTags: ['null'] }),
  }).compose(tokensOf(text, lineCounter, faultAt), true, text.length);
  if (!document) throw faultAt(0, 'There is no document');
  const [syntax] = document.errors;
  if (syntax) throw faultAt(syntax.pos[0], syntax.message);
  const second = later.find(({ contents }) => !isScalar(contents) || contents.value !== null);
  if (second) throw faultAt(second.range[0], 'A second document starts here. Remove the --- line');
  refuseRepeatedKeys(document, faultAt);

  const lineOf = (path: DataPath) => lineAt(offsetOf(document, path));
  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    throw refuse([`${file}: ${errorMessage(error)}`]);
  }
  const result = v.safeParse(schema, value);
  if (result.success) return { data: result.output, lineOf };
  throw refuse(
    result.issues.map((issue) => {
      const path = (issue.path ?? []).map(({ key }) => key as string | number);
      return `${file}:${lineOf(path)}: ${path.length > 0 ? `${path.join('.')}: ` : ''}${issue.message}`;
    }),
  );
}

const pasted: [RegExp, string][] = [
  [/^```/, 'This Markdown fence is not YAML'],
  [/^[ -]*(?:[\w.-]{1,80}:)?\u00a0/, 'This line has a no-break space where YAML needs a plain one'],
];

/** What pasting from a chat or a web page leaves behind. The parser's own message would not name it. */
function pasteMarks(text: string, file: string, firstLine: number): string[] {
  const lines = text.split(/\r\n?|\n/);
  return pasted.flatMap(([mark, problem]) => {
    const index = lines.findIndex((line) => mark.test(line));
    return index < 0 ? [] : `${file}:${index + firstLine}: ${problem}`;
  });
}

type FaultAt = (offset: number, problem: string) => SkfError;

/** Token by token, so that deep nesting is refused before it has cost anything. */
function* tokensOf(text: string, lineCounter: LineCounter, faultAt: FaultAt) {
  const parser = new Parser(lineCounter.addNewLine);
  lineCounter.addNewLine(0);
  // YAML ends a line at a bare CR too, which the library does not.
  for (const lexeme of new Lexer().lex(text.replace(/\r(?!\n)/g, '\n'))) {
    yield* parser.next(lexeme);
    if (parser.stack.length > deepest)
      throw faultAt(parser.offset, `Nested deeper than the limit of ${deepest} levels`);
  }
  yield* parser.end();
}

function refuseRepeatedKeys(document: Document, faultAt: FaultAt): void {
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map(({ key }) => key).filter(isScalar)) {
        if (seen.has(key.value))
          throw faultAt(key.range?.[0] ?? 0, `Map keys must be unique: "${key.source}" is here twice`);
        seen.add(key.value);
      }
    },
  });
}

function offsetOf(document: Document, path: DataPath): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
