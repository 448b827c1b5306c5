import * as v from 'valibot';
import { isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import { errorMessage, SkfError } from './errors';

export type DataPath = readonly (string | number)[];

export interface YamlData<Data> {
  data: Data;
  /** The line, in the file, of the value at this path or of its nearest parent. */
  lineOf(path: DataPath): number;
}

/** Parses and validates YAML that a person typed. Errors name the file and line. Empty YAML is `{}`. */
export function parseYaml<Schema extends v.GenericSchema>(
  text: string,
  schema: Schema,
  { file, firstLine = 1 }: { file: string; firstLine?: number },
): YamlData<v.InferOutput<Schema>> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line + firstLine - 1;
  const lineOf = (path: DataPath) => lineAt(offsetOf(document, path));
  const refuse = (problems: string[]) =>
    new SkfError(problems.slice(0, 10).join('\n'), `Correct ${file}, then run the command again.`);

  const [syntax] = document.errors;
  if (syntax) throw refuse([`${file}:${lineAt(syntax.pos[0])}: ${syntax.message}`]);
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

function offsetOf(document: Document, path: DataPath): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
