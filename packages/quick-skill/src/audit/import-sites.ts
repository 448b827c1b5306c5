import { canRead, importsOf } from '@skf/code-reader/matching/read-source';
import { lineFinder, type Import } from '@skf/code-reader/matching/source-file';
import { join } from 'node:path';
import type { Provenance } from '../api/provenance';
import { packageOf, sourceText } from '../imported-packages';
import type { ApiChange } from './api-changes';

/** A place in this workspace that imports a name. */
export interface ImportSite {
  /** Null for a file in no project. */
  project: string | null;
  file: string;
  /** The line of the import. */
  line: number;
  /** The lines that use the name. */
  uses: number[];
}

export interface WorkspaceFiles {
  root: string;
  projects: Record<string, string>;
  /** Source files, from the root. */
  files: string[];
}

function projectOf(file: string, projects: Record<string, string>): string | null {
  const owners = Object.entries(projects).filter(([, root]) => root === '.' || file.startsWith(`${root}/`));
  return owners.sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? null;
}

/** Each name that an import takes, as "module name" and "module name member", with the lines that use it. */
function namesTaken(
  { module, names, uses }: Import,
  namespaces: Set<string>,
  separator: string,
): Map<string, number[]> {
  const taken = new Map<string, number[]>(names.map((name) => [`${module} ${name}`, []]));
  for (const { line, name, member } of uses) {
    // `z.string` is the module's `string`, and so is `_.chunk`; `value::Value` is a name of a submodule.
    const isWhole = name === '*' || name === 'default' || namespaces.has(`${module} ${name}`);
    const keys = [`${module} ${name}`];
    if (member)
      keys.push(
        `${module} ${name} ${member}`,
        `${module}${separator}${name} ${member}`,
        ...(isWhole ? [`${module} ${member}`] : []),
      );
    for (const key of keys) taken.set(key, [...(taken.get(key) ?? []), line]);
  }
  return taken;
}

/** Member names that the old API has and that no type has any longer, the language's own aside. */
function vanishedMembers(old: Provenance, now: Provenance): Set<string> {
  const membersOf = ({ entries, types }: Provenance) => {
    const [main] = entries;
    return [...entries.filter(({ module }) => module === main?.module), ...types].flatMap(
      ({ members = [] }) => members.map(({ name }) => name),
    );
  };
  const remaining = new Set(membersOf(now));
  return new Set(
    membersOf(old).filter(
      (name) =>
        !remaining.has(name) &&
        ![[], '', new Map(), Promise.resolve()].some((value) => name in Object(value)),
    ),
  );
}

function callsOf(members: Set<string>, text: string): Map<string, number[]> {
  const lineAt = lineFinder(text);
  const calls = new Map<string, number[]>();
  for (const { 1: member = '', index } of text.matchAll(/\.([\w$]+)\(/g)) {
    if (members.has(member)) calls.set(member, [...(calls.get(member) ?? []), lineAt(index)]);
  }
  return calls;
}

/** Reads the workspace's imports of a package once, and then finds those that a change touches. */
export async function importSites(
  { root, projects, files }: WorkspaceFiles,
  old: Provenance,
  now: Provenance,
  separator: string,
) {
  const { entries } = old;
  const modules = new Set(entries.map(({ module }) => module));
  const vanished = vanishedMembers(old, now);
  const packageNames = [...new Set(entries.map(({ module }) => packageOf(module).split('.')[0] ?? module))];
  const namespaces = new Set(
    entries.flatMap(({ module, export_name, export_type }) =>
      export_type === 'namespace' ? `${module} ${export_name}` : [],
    ),
  );
  const sites = new Map<string, ImportSite[]>();
  for (const file of files.filter(canRead).sort()) {
    const text = sourceText(join(root, file));
    if (!text || !packageNames.some((name) => text.includes(name))) continue;
    const project = projectOf(file, projects);
    const imports = await importsOf(file, text);
    const add = (key: string, line: number, uses: number[]) => {
      if (!sites.has(key)) sites.set(key, []);
      sites.get(key)?.push({ project, file, line, uses: [...new Set(uses)] });
    };
    for (const found of imports) {
      for (const [key, uses] of namesTaken(found, namespaces, separator)) add(key, found.line, uses);
    }
    const ours = imports.find(({ module }) => modules.has(module));
    if (ours) for (const [member, uses] of callsOf(vanished, text)) add(`.${member}`, ours.line, uses);
  }
  return ({ module, name, member }: ApiChange): ImportSite[] => {
    const owner = sites.get(`${module} ${name}`) ?? [];
    if (member === undefined) return owner;
    if (namespaces.has(`${module} ${name}`)) return sites.get(`${module} ${name} ${member}`) ?? [];
    // Only a type checker knows which value has which type. A method whose name is gone altogether is
    // found by that name; any other points at the imports of its type.
    return sites.get(`${module} ${name} ${member}`) ?? sites.get(`.${member}`) ?? owner;
  };
}
