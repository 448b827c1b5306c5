import { SkfError } from '@skf/core/errors';
import { groupBy } from '@skf/core/group-by';
import { dirname, resolve } from 'node:path';
import { readToml } from '../data-files';
import { nameOf, type Lock, type Pin, type Place } from '../ecosystem';
import { listAt, tableAt, textAt, valueAt } from '../loose-data';
import { cannotParse } from '../parsed-file';
import { checksums, placeOfFiles } from './locked-files';
import { normalName } from './requirement';

/** The standard pylock.toml, and others such as pylock.dev.toml. The first file that has a name decides. */
export async function pylock(files: string[]): Promise<Lock> {
  const top = dirname(files[0] ?? '');
  const tables = await Promise.all(files.map(entriesByName));
  const lock: Lock = (wanted) => {
    const name = normalName(nameOf(wanted));
    // There may be a version for each range of Pythons, the oldest first.
    const entry = tables
      .find((table) => table.has(name))
      ?.get(name)
      ?.at(-1);
    return entry === undefined ? undefined : { ...pinOf(name, entry, top), dependency: lock };
  };
  return lock;
}

async function entriesByName(file: string) {
  const data = await readToml(file);
  const format = textAt(data, 'lock-version');
  if (!format?.startsWith('1.'))
    throw cannotParse(file, `its lock-version is ${format ?? 'missing'}, and skf reads 1.x.`);
  return groupBy(listAt(data, 'packages'), (entry) => normalName(textAt(entry, 'name') ?? ''));
}

function pinOf(name: string, entry: unknown, top: string): Pin {
  const system = textAt(entry, 'vcs', 'type') ?? 'git';
  const refusal =
    system === 'git'
      ? undefined
      : new SkfError(
          `${name} is locked to a repository of ${system}, and skf fetches only from git.`,
          'Install it, then run the command again.',
        );
  return { name, version: textAt(entry, 'version'), place: placeOf(entry, top), refusal };
}

const hashesOf = (file: unknown) =>
  Object.entries(tableAt(file, 'hashes')).map(([algorithm, hex]) => `${algorithm}:${hex}`);

function placeOf(entry: unknown, top: string): Place {
  const { vcs, directory, archive, sdist } = tableAt(entry);
  const pathOf = (source: unknown) => resolve(top, textAt(source, 'path') ?? '');
  if (directory)
    return { kind: 'folder', path: resolve(pathOf(directory), textAt(directory, 'subdirectory') ?? '') };
  if (vcs) {
    const url = textAt(vcs, 'url') ?? `file://${pathOf(vcs)}`;
    return { kind: 'git', url, ref: textAt(vcs, 'commit-id'), folder: textAt(vcs, 'subdirectory') };
  }
  const files = [archive, ...listAt(entry, 'wheels'), sdist].filter(Boolean);
  const isServed = files.some((file) => /^https?:/.test(textAt(file, 'url') ?? ''));
  if (!archive && (isServed || files.length === 0))
    return placeOfFiles(files, textAt(entry, 'index'), hashesOf);
  const [file] = files;
  const url = valueAt(file, 'path') ? pathOf(file) : (textAt(file, 'url') ?? '');
  return { kind: 'archive', url, integrity: checksums(hashesOf(file)) };
}
