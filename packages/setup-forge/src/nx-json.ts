import { pluginName } from '@skf/core/compass/defaults';
import { SkfError } from '@skf/core/errors';
import type { FileChange } from '@skf/core/file-changes';
import { lineEndOf, megabyte, readBytes } from '@skf/core/text-file';
import { findNodeAtLocation, getNodeValue, parseTree, stripComments, type Node } from 'jsonc-parser';
import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';

const lists = [
  { path: ['plugins'], entry: pluginName },
  { path: ['sync', 'globalGenerators'], entry: 'skf:sync' },
];

/** nx.json with skf in it. Text is only inserted, so comments and layout stay. */
export function registerInNxJson(root: string): FileChange {
  const bytes = readBytes(join(root, 'nx.json'), 8 * megabyte) ?? Buffer.from('{\n}\n');
  if (!isUtf8(bytes)) throw wrongShape([], 'UTF-8 text');
  return {
    path: 'nx.json',
    content: lists.reduce((json, { path, entry }) => listing(json, path, entry), bytes.toString()),
  };
}

function listing(text: string, path: string[], entry: string): string {
  let node = parseTree(text, [], { allowTrailingComma: true });
  for (const [depth, key] of path.entries()) {
    if (node?.type !== 'object') throw wrongShape(path.slice(0, depth), 'an object');
    const child = findNodeAtLocation(node, [key]);
    if (!child) return inserted(text, node, property(path.slice(depth), entry));
    node = child;
  }
  if (node?.type !== 'array') throw wrongShape(path, 'an array');
  const entries = getNodeValue(node) as (string | { plugin?: string } | null)[];
  const isListed = entries.some((listed) => (typeof listed === 'string' ? listed : listed?.plugin) === entry);
  return isListed ? text : inserted(text, node, `"${entry}"`);
}

const wrongShape = (path: string[], shape: string) =>
  new SkfError(
    `nx.json: ${path.join('.') || 'the whole file'} must be ${shape}.`,
    'Correct it, then run the command again.',
  );

const property = ([key, ...rest]: string[], entry: string): string =>
  `"${key}": ${rest.length > 0 ? `{ ${property(rest, entry)} }` : `["${entry}"]`}`;

/** Adds a last item, on a line of its own where the others have theirs. */
function inserted(text: string, container: Node, item: string): string {
  const last = container.children?.at(-1);
  const afterLast = last ? last.offset + last.length : container.offset + 1;
  const close = container.offset + container.length - 1;
  const tail = text.slice(afterLast, close);
  const hasTrailingComma = stripComments(tail).includes(',');
  const indent = last ? /[ \t]*/.exec(text.slice(text.lastIndexOf('\n', last.offset) + 1))?.[0] : '  ';
  const gap = tail.includes('\n') ? lineEndOf(text) + indent : last ? ' ' : '';
  const comments = tail.trimEnd();
  const added =
    (last && !hasTrailingComma ? ',' : '') + comments + gap + item + (hasTrailingComma ? ',' : '');
  return text.slice(0, afterLast) + added + text.slice(afterLast + comments.length);
}
