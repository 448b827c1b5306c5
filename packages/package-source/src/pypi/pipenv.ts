import { dirname, join } from 'node:path';
import { readJson, readToml } from '../data-files';
import { nameOf, type Lock, type Requirement } from '../ecosystem';
import { listAt, tableAt, textAt, textsAt } from '../loose-data';
import { urlWithVariables } from '../variables';
import type { Index } from './indexes';
import { checksums } from './locked-files';
import { tabledRequirement } from './pyproject';
import { exactVersion, normalName } from './requirement';
import { placeOfSource, withIntegrity } from './source-table';

const readPipfile = (folder: string) => readToml(join(folder, 'Pipfile'));

/** Any table that is not one of Pipenv's own is a category of packages. */
export async function pipfileRequirements(folder: string): Promise<Requirement[]> {
  const pipfile = tableAt(await readPipfile(folder));
  return Object.keys(pipfile)
    .filter((category) => !/^(source|requires|scripts|pipenv|pipfile|build-system)$/.test(category))
    .flatMap((category) =>
      Object.entries(tableAt(pipfile, category)).map(([name, value]) =>
        tabledRequirement(name, value, category === 'packages' ? 'runtime' : 'development', folder),
      ),
    );
}

/** Pipenv asks the first source, and another only for a package that names it. */
const indexesOf = (sources: unknown[]) =>
  sources.map((source, at): Index => ({
    url: urlWithVariables(textAt(source, 'url') ?? ''),
    name: textAt(source, 'name'),
    role: at === 0 ? 'main' : 'explicit',
  }));

export const pipfileIndexes = async (folder: string) =>
  indexesOf(listAt(await readPipfile(folder), 'source'));

export function pipfileLock(file: string): Lock {
  const data = tableAt(readJson(file));
  const indexes = indexesOf(listAt(data, '_meta', 'sources'));
  const others = Object.keys(data).filter((category) => category !== '_meta');
  // What runs in production has the last word.
  const entries = new Map(
    [...others, 'default'].flatMap((category) =>
      Object.entries(tableAt(data, category)).map(([name, entry]) => [normalName(name), entry] as const),
    ),
  );
  const lock: Lock = (wanted) => {
    const name = normalName(nameOf(wanted));
    const entry = entries.get(name);
    if (!entry) return undefined;
    const source = placeOfSource(entry, dirname(file));
    if (source.kind === 'registry')
      source.index = indexes.find((one) => !source.index || one.name === source.index)?.url ?? source.index;
    const place = withIntegrity(source, checksums(textsAt(entry, 'hashes')));
    return { name, version: exactVersion(textAt(entry, 'version')), place, dependency: lock };
  };
  return lock;
}
