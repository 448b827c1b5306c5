import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Gap, PackageFolder } from '../api';

/** The files behind one importable name. A namespace package has none. */
export interface ModuleFiles {
  name: string;
  isPackage: boolean;
  source?: string;
  stub?: string;
  compiled?: string;
}

const identifier = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;
const moduleFile = /^([^.]+)\.(?:(py)|(pyi)|(?:[\w-]+\.)?(?:so|pyd)|pyx)$/;
const notForUsers = /^(_|(tests|conftest|vendor|vendored)$|test_)/;
const projectScript = /^(setup|noxfile|docs?|test|examples?|scripts|build|benchmarks?)$/;

/** Every module of the package by its dotted name, in order of name.  */
export function findModules({ root, importNames }: PackageFolder, gaps: Gap[]): Map<string, ModuleFiles> {
  const modules = new Map<string, ModuleFiles>();
  const isWanted = (name: string) =>
    importNames?.some((own) => `${name}.`.startsWith(`${own}.`) || own.startsWith(`${name}.`)) ??
    !projectScript.test(name);

  function visit(folder: string, prefix: string): void {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const isFolder = entry.isDirectory();
      if (entry.isSymbolicLink() && identifier.test(entry.name) && isWanted(prefix + entry.name))
        gaps.push({ file: folder + entry.name, reason: 'It is a link, so modules under it were not read.' });
      const [, stem = '', source, stub] = isFolder
        ? ['', entry.name.replace(/-stubs$/, '')]
        : (moduleFile.exec(entry.name) ?? []);
      const name = stem === '__init__' ? prefix.slice(0, -1) : prefix + stem;
      if (!name || !identifier.test(stem) || stem === '__pycache__' || !isWanted(name)) continue;
      const known = modules.size;
      if (isFolder) visit(`${folder}${entry.name}/`, `${name}.`);
      if (isFolder && modules.size === known) continue;
      const files = modules.get(name) ?? { name, isPackage: false };
      modules.set(name, files);
      const role = source ? 'source' : stub ? 'stub' : 'compiled';
      // A package's `__init__` wins over a module file of the package's name, as it does in Python.
      if (!isFolder && (stem === '__init__' || !files[role])) files[role] = folder + entry.name;
      files.isPackage ||= isFolder;
    }
  }
  visit('', '');
  return new Map([...modules].sort(([a], [b]) => (a < b ? -1 : 1)));
}

export const fileOf = ({ source, stub, compiled }: ModuleFiles) => source ?? stub ?? compiled;

/** The modules that users import, the main one first. */
export function publicModules(modules: Map<string, ModuleFiles>, folder: PackageFolder): ModuleFiles[] {
  const all = [...modules.values()].filter(fileOf);
  const holdsTests = (name: string) => all.some((other) => other.name.startsWith(`${name}.test_`));
  const suites = all.filter(({ name }) => name.endsWith('.test') && holdsTests(name));
  const offered = all.filter(
    ({ name }) =>
      !name.split('.').some((part) => notForUsers.test(part)) &&
      !suites.some((suite) => `${name}.`.startsWith(`${suite.name}.`)),
  );
  const listed = offered.length > 0 ? offered : all.filter(({ name }) => !name.includes('.'));
  const wanted = folder.importNames?.[0] ?? folder.name.toLowerCase().replaceAll('-', '_');
  const main = listed.find(({ name }) => name === wanted);
  return main ? [main, ...listed.filter((other) => other !== main)] : listed;
}
