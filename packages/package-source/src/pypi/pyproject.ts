import { join } from 'node:path';
import { readToml } from '../data-files';
import type { Place, Requirement } from '../ecosystem';
import { ownFile } from '../folders';
import { listAt, tableAt, textAt, textsAt, valueAt } from '../loose-data';
import { exactVersion, isForDevelopment, normalName, parseRequirement } from './requirement';
import { placeOfSource } from './source-table';

export const readPyproject = (folder: string) => readToml(ownFile(folder, 'pyproject.toml'));

/** What pyproject.toml declares: the standard tables, and those of Poetry, uv and PDM. */
export function pyprojectRequirements(pyproject: unknown, folder: string): Requirement[] {
  const parsed = (use: Requirement['use'], ...path: string[]) =>
    textsAt(pyproject, ...path).flatMap((text) => parseRequirement(text, use, folder) ?? []);
  const groups = (useOf: (group: string) => Requirement['use'], ...path: string[]) =>
    Object.keys(tableAt(pyproject, ...path)).flatMap((group) => parsed(useOf(group), ...path, group));
  const poetry = tableAt(pyproject, 'tool', 'poetry');
  const ofPoetry = (use: Requirement['use'], ...path: string[]) =>
    Object.entries(tableAt(poetry, ...path))
      .filter(([name]) => name !== 'python')
      .map(([name, value]) => tabledRequirement(name, Array.isArray(value) ? value[0] : value, use, folder));
  const ownName = normalName(textAt(pyproject, 'project', 'name') ?? '');
  return [
    ...ofPoetry('runtime', 'dependencies'),
    ...parsed('runtime', 'project', 'dependencies'),
    ...groups(
      (group) => (isForDevelopment(group) ? 'development' : 'optional'),
      'project',
      'optional-dependencies',
    ),
    ...groups(() => 'development', 'dependency-groups'),
    ...groups(() => 'development', 'tool', 'pdm', 'dev-dependencies'),
    ...parsed('development', 'tool', 'uv', 'dev-dependencies'),
    ...ofPoetry('development', 'dev-dependencies'),
    ...Object.keys(tableAt(poetry, 'group')).flatMap((group) =>
      ofPoetry(group === 'main' ? 'runtime' : 'development', 'group', group, 'dependencies'),
    ),
  ].filter(({ name }) => normalName(name) !== ownName);
}

/** A dependency of Poetry or Pipenv: a range, or a table with a range or a source. */
export function tabledRequirement(
  name: string,
  value: unknown,
  use: Requirement['use'],
  folder: string,
): Requirement {
  const written = textAt(value) ?? textAt(value, 'version') ?? '*';
  const range = written === '*' ? undefined : poetryRange(written);
  const pin = { name, version: exactVersion(range), range, place: placeOfSource(value, folder) };
  return {
    name,
    range: range ?? '*',
    use: use === 'runtime' && valueAt(value, 'optional') ? 'optional' : use,
    pin,
  };
}

/** Poetry's `^1.2`, `~1.2` and `1.2` as standard specifiers. */
const poetryRange = (range: string) =>
  range
    .replace(/^(?=\d)/, '==')
    .replace(/([\^~])(?!=) *((\d+(?:\.\d+)*)[\w.]*)/g, (_, sign, version, release) => {
      const parts = (release as string).split('.').map(Number);
      const held =
        sign === '^'
          ? parts.findIndex((part, at) => part > 0 || at === parts.length - 1)
          : Math.min(1, parts.length - 1);
      return `>=${version},<${[...parts.slice(0, held), (parts[held] ?? 0) + 1].join('.')}`;
    });

/** Applies `tool.uv.sources` of a project and of the workspace around it, nearest first. */
export async function withUvSources(requirements: Requirement[], folders: string[]): Promise<Requirement[]> {
  const places = new Map<string, Place>();
  for (const folder of requirements.length > 0 ? folders.toReversed() : []) {
    const sources = tableAt(await readToml(join(folder, 'pyproject.toml')), 'tool', 'uv', 'sources');
    for (const [name, source] of Object.entries(sources))
      places.set(normalName(name), placeOfSource(listAt(source)[0] ?? source, folder));
  }
  return requirements.map((required) => {
    const place = places.get(normalName(required.name));
    return place ? { ...required, pin: { ...required.pin, place } } : required;
  });
}
