import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { installedPackages } from '../npm-packages';
import { checkerNames } from './checker-names';
import { pinned } from './npm-corpus';
import { holdsName, type Case, type Entry } from './score';

const nameOf = (spec: string) => spec.replace(/(?<=.)@.*/, '');

/** The line holds the name in the signature, which a re-export may have changed. A nameless default holds its keyword. */
function declares({ export_name, signature }: Entry, line: string): boolean {
  const [, declared = export_name] =
    /^(?:(?:abstract|async|const|let|function\*?|class|interface|type|enum|namespace) )*([\w$]+)/.exec(
      signature,
    ) ?? [];
  return (
    [export_name, declared].some((name) => holdsName(line, name)) ||
    (declared === 'default' && /\b(exports?|return)\b/.test(line))
  );
}

/** An `@types` package in the list is installed for the package that it describes, and not judged itself. */
export async function corpus(packages: string[]): Promise<Case[]> {
  const pins = new Map(pinned.map((spec) => [nameOf(spec), spec]));
  const isPinned = packages.every((name) => pins.has(name));
  const folder = isPinned
    ? 'oracle-npm'
    : `oracle-npm-${createHash('sha256').update(packages.join()).digest('hex').slice(0, 8)}`;
  const cwd = await installedPackages(folder, isPinned ? pinned : packages);
  const names = (packages.length > 0 ? packages : pinned)
    .map(nameOf)
    .filter((name) => !name.startsWith('@types/'));
  return names.map((name) => ({
    name,
    cwd,
    args: [name, '--offline'],
    truth: async () => checkerNames(name, cwd),
    declares,
    sourceRoot({ source_package = name }) {
      const nested = join(cwd, 'node_modules', name, 'node_modules', source_package);
      const hoisted = join(cwd, 'node_modules', source_package);
      return (
        [nested, hoisted].find(existsSync) ??
        globSync(`**/node_modules/${source_package}`, {
          cwd,
          absolute: true,
          onlyDirectories: true,
          expandDirectories: false,
        })[0] ??
        hoisted
      );
    },
  }));
}
