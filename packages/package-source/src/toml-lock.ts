import { parse } from 'smol-toml';
import { listAt } from './loose-data';
import { cannotParse, parsedFile } from './parsed-file';

const keyOf = (name: string) => name.toLowerCase().replace(/[-_.]+/g, '-');

const readBlocks = parsedFile((text) => {
  const byName = new Map<string, { blocks: string[]; parsed?: unknown[] }>();
  for (const block of text.split(/^(?=\[\[package\]\])/m)) {
    const name = keyOf(/^name *= *["'](.*?)["']/m.exec(block)?.[1] ?? '');
    byName.set(name, { blocks: [...(byName.get(name)?.blocks ?? []), block] });
  }
  return byName;
});

/**
 * The `[[package]]` tables of uv.lock, poetry.lock or Cargo.lock, by name. Such a file runs to megabytes
 * and is checked on every save, so only the tables that are asked for are parsed.
 */
export function lockedPackages(file: string): (name: string) => unknown[] {
  const byName = readBlocks(file);
  return (name) => {
    const entry = byName?.get(keyOf(name));
    try {
      return entry ? (entry.parsed ??= listAt(parse(entry.blocks.join('')), 'package')) : [];
    } catch {
      throw cannotParse(file, `the entry for ${name} is not valid TOML`);
    }
  };
}
