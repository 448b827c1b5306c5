import * as v from 'valibot';
import { isMap, isNode, isScalar, isSeq, type Pair, type YAMLMap } from 'yaml';
import { errorMessage, SkfError } from './errors';
import { readYamlText, startOf, YamlFault } from './yaml-document';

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

const mostProblems = 10;
/** Each problem that is collected takes memory, so in a longer text only the first is. */
const longText = 50_000;

/** Parses and validates YAML that a person typed. Errors name the file and line. Empty YAML is `{}`. */
export function parseYaml<Schema extends v.GenericSchema>(
  text: string,
  schema: Schema,
  { file, firstLine = 1, asText }: YamlSource,
): YamlData<v.InferOutput<Schema>> {
  const refuse = (problems: string[]) =>
    new SkfError(
      [...pasteMarks(text, file, firstLine), ...problems].slice(0, mostProblems).join('\n'),
      `Correct ${file}, then run the command again.`,
    );

  if (text.includes('\0')) throw refuse([`${file} is not UTF-8 text: save it as UTF-8`]);
  let read: ReturnType<typeof readYamlText>;
  try {
    read = readYamlText(text, { asText });
  } catch (error) {
    const line = error instanceof YamlFault ? `:${error.line + firstLine - 1}` : '';
    throw refuse([`${file}${line}: ${errorMessage(error)}`]);
  }
  const { value, contents, lineAt } = read;
  const lineOf = (path: DataPath) => lineAt(offsetOf(contents, path)) + firstLine - 1;
  const result = v.safeParse(schema, value ?? {}, { abortEarly: text.length > longText });
  if (result.success) return { data: result.output, lineOf };
  throw refuse(
    result.issues.slice(0, mostProblems).map((issue) => {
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

const pairsByKey = new WeakMap<YAMLMap, Map<unknown, Pair>>();

/** Indexed, as a caller may ask for the line of every key. */
function pairOf(map: YAMLMap, name: unknown): Pair | undefined {
  const pairs =
    pairsByKey.get(map) ?? new Map(map.items.map((pair) => [isScalar(pair.key) && pair.key.value, pair]));
  pairsByKey.set(map, pairs);
  return pairs.get(name);
}

function offsetOf(contents: unknown, path: DataPath): number {
  let [node, offset] = [contents, startOf(contents)];
  for (const step of path) {
    const pair = isMap(node) ? pairOf(node, step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const place = pair?.key ?? node;
    if (isNode(place)) offset = startOf(place);
  }
  return offset;
}
