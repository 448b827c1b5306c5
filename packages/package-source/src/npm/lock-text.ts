import { oneLine } from '@skf/core/safe-text';
import type { Table } from '../loose-data';

const yamlEntry = /^("[^"]*"|'[^']*'|[^"']+?): +(.*)$/;
const yarnEntry = /^(\S+) (.*)$/;

const entryStarts: RegExp[] = [];

const unquoted = (text: string) =>
  /^(["']).*\1$/.test(text) ? text.slice(1, -1).replaceAll("''", "'") : text;

/**
 * Reads the nested maps that pnpm and Yarn write, Yarn 1's `key value` lines included. Lists are left out.
 * These files are checked on every save, and a YAML parser takes far too long over them.
 */
export function parseLockText(text: string): Table {
  if (text.includes('\n>>>>>>> ')) throw new Error('it holds an unresolved merge conflict');
  // YAML writes a very long key as `? key`.
  return tableOf(`\n${text.includes('? ') ? text.replace(/^( *)\? (.*)\r?\n *: /gm, '$1$2:\n$1  ') : text}`);
}

/** A nested map is parsed when it is first read, as most never are. */
function tableOf(block: string): Table {
  const table: Table = Object.create(null);
  const indent = /\n( *)\S/.exec(block)?.[1] ?? '';
  for (const entry of block.split((entryStarts[indent.length] ??= new RegExp(`\\n${indent}(?=\\S)`)))) {
    const end = entry.includes('\n') ? entry.indexOf('\n') : entry.length;
    const [line, below] = [entry.slice(0, end).trimEnd(), entry.slice(end)];
    if (line.startsWith('#') || line.startsWith('- ')) continue;
    const [, key, value = ''] = line.endsWith(':')
      ? ['', line.slice(0, -1)]
      : (yamlEntry.exec(line) ?? yarnEntry.exec(line) ?? []);
    if (!key) continue;
    let parsed: unknown;
    const get = () => (parsed ??= valueOf(value, below));
    if (value && !below.trim()) table[unquoted(key)] = unquoted(value);
    else Object.defineProperty(table, unquoted(key), { get, enumerable: true, configurable: true });
  }
  return table;
}

function valueOf(beside: string, below: string): unknown {
  // A long notice is written below its key, and so is an `{a: b}` that Prettier has spread.
  if (/^[|>][+-]?$/.test(beside) || (!beside && /^\s*\{/.test(below))) return oneLine(below);
  return beside ? unquoted(beside) : tableOf(below);
}

/** The fields of a one-line map such as `{integrity: sha512-…, tarball: 'https://…'}`. */
export const inlineFields = (text = ''): Partial<Record<string, string>> =>
  Object.fromEntries(
    [...text.matchAll(/(\w+): ('[^']*'|"[^"]*"|[^\s,}]+)/g)].map(([, key, value = '']) => [
      key,
      unquoted(value),
    ]),
  );
