// Adds to YAML that a person wrote. Printing the document again would restyle it, so new text is spliced in.
import { isDeepStrictEqual } from 'node:util';
import {
  Document,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  parseDocument,
  visit,
  type Node,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { lineEndOf, withLineEnd } from './text-file';
import type { DataPath } from './yaml-data';
import { readYamlText } from './yaml-document';

/** The text with these items at the end of the list at `path`, which is made where it is missing. */
export function appendToList(text: string, path: DataPath, items: unknown[]): string | undefined {
  const expected = changed(text, path, (list) => [...[list ?? []].flat(), ...items]);
  return ifItReadsAs(expected, insert(text, path, items));
}

/** The text with a top-level key set. A new key goes above `before`. */
export function setKey(text: string, key: string, value: string, before: string): string | undefined {
  const { contents } = layoutOf(text);
  const pairOf = (name: string) =>
    isMap(contents)
      ? contents.items.find((pair) => isScalar(pair.key) && pair.key.value === name)
      : undefined;
  const pair = pairOf(key);
  const line = `${key}: ${JSON.stringify(value)}`;
  const at = (pair ?? pairOf(before))?.key.range[0] ?? text.length;
  const separator =
    isMap(contents) && contents.flow ? ', ' : lineEndOf(text) + ' '.repeat(columnOf(text, at));
  const edited = pair ? splice(text, at, endOf(text, pair), line) : splice(text, at, at, line + separator);
  return ifItReadsAs(
    changed(text, [key], () => value),
    edited,
  );
}

/** The text has been read before, and the library's check of its keys takes quadratic time. */
const layoutOf = (text: string) => parseDocument(text, { uniqueKeys: false });

function insert(text: string, path: DataPath, addition: unknown): string {
  const document = layoutOf(text);
  const node = document.getIn(path, true);
  const key = path.at(-1);
  if (!isNode(node) || (path.length === 0 && !isMap(node))) {
    if (key === undefined) return text + withLineEnd(`${print(addition, false)}\n`, lineEndOf(text));
    return insert(text, path.slice(0, -1), { [key]: addition });
  }
  const [start, end] = [node.range?.[0] ?? 0, endOf(text, node)];
  const isBlank = isCollection(node) ? node.items.length === 0 : isScalar(node) && node.value === null;
  if (isBlank) {
    const parent = document.getIn(path.slice(0, -1), true) as YAMLMap;
    if (parent.flow) return splice(text, start, Math.max(start, end), ` ${print(addition, true)}`);
    const keyEnd = text.slice(0, start).trimEnd().length;
    const column = columnOf(text, parent.range?.[0] ?? 0) + 2;
    return insertBelow(
      splice(text, keyEnd, Math.max(keyEnd, end), ''),
      keyEnd,
      column,
      print(addition, false),
    );
  }
  if (Array.isArray(addition) && !isSeq(node)) {
    // One item may stand for a list, and now becomes one.
    const item = text.slice(start, end);
    const list = isMap(node) && !node.flow ? `- ${item.replaceAll('\n', '\n  ')}` : `[${item}]`;
    return insert(splice(text, start, end, list), path, addition);
  }
  const { flow, items = [] } = node as YAMLMap | YAMLSeq;
  if (flow) {
    const last = endOf(text, items.at(-1));
    return splice(text, last, last, `, ${print(addition, true).slice(1, -1).trim()}`);
  }
  const block = print(addition, false);
  const isRecordList = isSeq(node) && /^ /m.test(block);
  return insertBelow(text, end, columnOf(text, start), isRecordList ? `\n${block}` : block);
}

/** Below the line that holds `offset`, and below the indented comments that go with that line. */
function insertBelow(text: string, offset: number, column: number, block: string): string {
  const rest = new RegExp(`[^\\r\\n]*(\\r?\\n {${column + 1},}#[^\\r\\n]*)*`, 'y');
  rest.lastIndex = offset;
  const at = offset + (rest.exec(text)?.[0].length ?? 0);
  const indented = block.replace(/(^|\n)(?=[^\n])/g, `$1${' '.repeat(column)}`);
  return splice(text, at, at, withLineEnd(`\n${indented}`, lineEndOf(text)));
}

/** Block style, but for short lists of words and the small records in a list, which take one line each. */
function print(value: unknown, flow: boolean): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (/\n/.test(String(node.value))) node.type = 'QUOTE_DOUBLE';
    },
    Collection(key, node, ancestors) {
      const isShort = isSeq(node) && node.items.every(isScalar) && JSON.stringify(node).length < 80;
      const isSmallRecord = isMap(node) && typeof key === 'number' && node.items.length <= 2;
      node.flow = flow || isSmallRecord || (isShort && ancestors.length > 1);
    },
  });
  return document
    .toString({ lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false })
    .trimEnd();
}

/** Where a value's own text ends, before any comment or blank line after it. */
function endOf(text: string, value: unknown): number {
  if (isPair(value)) return endOf(text, value.value ?? value.key);
  if (isCollection(value) && !value.flow) return endOf(text, value.items.at(-1));
  return text.slice(0, (value as Node).range?.[1]).trimEnd().length;
}

const columnOf = (text: string, offset: number) => offset - (text.slice(0, offset).lastIndexOf('\n') + 1);

const splice = (text: string, start: number, end: number, inserted: string) =>
  text.slice(0, start) + inserted + text.slice(end);

function changed(text: string, path: DataPath, change: (old: unknown) => unknown): unknown {
  const within = (value: unknown, [key, ...rest]: DataPath): unknown => {
    if (key === undefined) return change(value);
    const copy = (Array.isArray(value) ? [...value] : { ...(value as object) }) as Record<string, unknown>;
    return Object.assign(copy, { [key]: within(copy[key], rest) });
  };
  return JSON.parse(JSON.stringify(within(readYamlText(text).value, path)));
}

/** Undefined where the splice would change anything else, as it would under an anchor that is used twice. */
function ifItReadsAs(expected: unknown, edited: string): string | undefined {
  try {
    const { value } = readYamlText(edited);
    return isDeepStrictEqual(JSON.parse(JSON.stringify(value)), expected) ? edited : undefined;
  } catch {
    return undefined;
  }
}
