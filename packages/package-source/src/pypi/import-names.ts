import { readText } from '@skf/core/text-file';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { entriesOf, foldersBelow, isFolder, isInside, realPath } from '../folders';
import { listAt, textAt, textsAt, valueAt } from '../loose-data';
import { normalName } from './requirement';

const moduleFile = /^((?:[a-z_]\w*(?:-stubs)?\/)*)([a-z_]\w*)(?:\.pyi?|(?:\.[\w-]+)?\.(?:so|pyd))$/i;
const notForImport =
  /^(tests?|testing|test_\w+|\w+_tests?|docs?|examples?|benchmarks?|scripts|tools|bin|build|dist|setup|conftest|noxfile|tasks|versioneer|manage|__\w+__)$/;

/** Whether a distribution is likely to be imported by this name: PyYAML as yaml, python-dateutil as dateutil. */
export function isNamedLike(distribution: string, module: string): boolean {
  const bare = (name: string) =>
    normalName(name)
      .replace(/^(python-|py-?)|(-python|-?py)$/g, '')
      .replaceAll('-', '');
  return bare(distribution) === bare(module);
}

/** The outermost packages and modules among a distribution's files. In a shared namespace they are dotted. */
function importNamesOf(files: string[], distribution: string): string[] {
  const modules = files.flatMap((file) => {
    const [, folder = '', name] = moduleFile.exec(file) ?? [];
    return name ? [`${folder}${name}`.replace(/\/__init__$/, '').split('/')] : [];
  });
  const known = new Set(modules.map((steps) => steps.join('.')));
  const outermost = modules.map((steps) => {
    const depth = steps.findIndex((_, at) => known.has(steps.slice(0, at + 1).join('.')));
    // A folder without `__init__.py` that is named like the distribution is not shared.
    return steps.slice(0, isNamedLike(distribution, steps[0] ?? '') ? 1 : depth + 1).join('.');
  });
  const names = [...new Set(outermost)].sort();
  const wanted = names.filter(
    (name) => isNamedLike(distribution, name) || !notForImport.test(name.split('.')[0] ?? ''),
  );
  const rank = (name: string) => (name.startsWith('_') ? 2 : isNamedLike(distribution, name) ? 0 : 1);
  return (wanted.length > 0 ? wanted : names).sort((a, b) => rank(a) - rank(b));
}

/** The import names of an installation or a wheel, from its `.dist-info` or `.egg-info` folder. */
export function recordedImportNames(info: string, distribution: string): string[] {
  const lines = (file: string) => readText(join(info, file))?.split(/\r?\n/).filter(Boolean) ?? [];
  const recorded = importNamesOf(
    lines('RECORD').map((line) => line.replace(/,.*/, '')),
    distribution,
  );
  if (recorded.length > 0) return recorded;
  // Debian and conda may leave the record out.
  const listed = lines('top_level.txt').map((name) => `${name.trim()}.py`);
  const alike = entriesOf(join(info, '..'))
    .map(({ name }) => name.replace(/\.pyi?$/, ''))
    .filter((name) => isNamedLike(distribution, name));
  return importNamesOf(listed.length > 0 ? listed : alike.map((name) => `${name}.py`), distribution);
}

/** Where a project keeps its import packages: where its build backend is told to look, or else in a usual place. */
export function projectLayout(
  folder: string,
  distribution: string,
  pyproject: unknown,
  setupFolder?: string,
) {
  const tool = valueAt(pyproject, 'tool');
  const hatchPackage = textsAt(tool, 'hatch', 'build', 'targets', 'wheel', 'packages')[0];
  const configured = [
    textAt(tool, 'setuptools', 'package-dir', ''),
    textsAt(tool, 'setuptools', 'packages', 'find', 'where')[0],
    textAt(listAt(tool, 'poetry', 'packages')[0], 'from'),
    hatchPackage && join(hatchPackage, '..'),
    textAt(tool, 'maturin', 'python-source'),
    textAt(tool, 'pdm', 'build', 'package-dir'),
    textAt(tool, 'uv', 'build-backend', 'module-root'),
    setupFolder,
  ].filter((path) => path !== undefined);
  const layouts = [...configured, 'src', '.', 'python', 'lib']
    .map((path) => join(folder, path))
    .filter((root) => isFolder(root) && isInside(realPath(folder), realPath(root)))
    .filter((root) => root === folder || !existsSync(join(root, '__init__.py')))
    .map((root) => ({ root, importNames: importNamesOf(outerFiles(root), distribution) }))
    .filter(({ importNames }) =>
      importNames.some((name) => isNamedLike(distribution, name) || !notForImport.test(name)),
    );
  const isOwn = (name: string) => isNamedLike(distribution, name);
  const layout = layouts.find(({ importNames }) => importNames.some(isOwn)) ?? layouts[0];
  if (layout?.root !== folder) return layout ?? { root: folder, importNames: [] };
  // Beside a project's packages lie its scripts.
  const isPackage = (name: string) => existsSync(join(folder, name, '__init__.py'));
  const packages = layout.importNames.filter((name) => isOwn(name) || isPackage(name));
  return packages.length > 0 ? { root: folder, importNames: packages } : layout;
}

/** The files of a tree down to its outermost packages. */
function outerFiles(root: string): string[] {
  const found: string[] = [];
  for (const { path, files, prune } of foldersBelow(root)) {
    for (const file of files) found.push(path ? `${path}/${file}` : file);
    if ((path && files.includes('__init__.py')) || notForImport.test(path) || path.split('/').length > 3)
      prune();
  }
  return found;
}
