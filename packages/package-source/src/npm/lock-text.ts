import type { Table } from '../loose-data';

const yamlEntry = /^("[^"]*"|'[^']*'|[^"']+?): +(.*)$/;
const yarnEntry = /^(\S+) (.*)$/;

const unquoted = (text: string) =>
  /^(["']).*\1$/.test(text) ? text.slice(1, -1).replaceAll("''", "'") : text;

/**
 * Reads the nested maps that pnpm and Yarn write, Yarn 1's `key value` lines included. Lists are left out.
 * These files are checked on every save, and a YAML parser takes ten times as long over them.
 */
export function parseLockText(text: string): Table {
  const top: Table = Object.create(null);
  const open = [{ indent: -1, table: top }];
  // Three things take several lines: a long notice, an `{a: b}` that Prettier has spread, and a long `? key`.
  const lines = text
    .replace(
      /^( *)(\w+): [|>][+-]?((?:\r?\n(?:\1 .*)?(?=\r?\n|$))+)/gm,
      (_, indent, key, block: string) => `${indent}${key}: ${block.replace(/\s+/g, ' ')}`,
    )
    .replace(/:\r?\n +\{[^{}]*\}/g, (spread) => spread.replace(/\s+/g, ' '))
    .replace(/^( *)\? (.*)\r?\n *: /gm, '$1$2:\n$1  ')
    .split('\n');
  for (const line of lines) {
    const content = line.trim();
    if (/^(<{7}|>{7})/.test(content)) throw new Error('it holds an unresolved merge conflict');
    if (content === '' || content[0] === '#' || /^-( |--$)/.test(content)) continue;
    const indent = line.length - line.trimStart().length;
    while (indent <= (open.at(-1)?.indent ?? -1)) open.pop();
    const parent = open.at(-1)?.table ?? top;
    if (content.endsWith(':')) {
      const table = (parent[unquoted(content.slice(0, -1))] = Object.create(null));
      open.push({ indent, table });
    } else {
      const [, key, value = ''] = yamlEntry.exec(content) ?? yarnEntry.exec(content) ?? [];
      if (key) parent[unquoted(key)] = unquoted(value);
    }
  }
  return top;
}

/** The fields of a one-line map such as `{integrity: sha512-…, tarball: 'https://…'}`. */
export const inlineFields = (text = ''): Partial<Record<string, string>> =>
  Object.fromEntries(
    [...text.matchAll(/(\w+): ('[^']*'|"[^"]*"|[^\s,}]+)/g)].map(([, key, value = '']) => [
      key,
      unquoted(value),
    ]),
  );
