import type { Api, ApiModule, PackageFolder } from '../api';
import { loadAstGrep } from '../ast-grep';
import { sortedGaps } from '../source-file';
import { certainWarning } from './deprecation';
import { readDocstring } from './docstring';
import { ExportReader } from './exports';
import { publicModules } from './module-files';
import { PythonPackage } from './package';

/** The public API of a Python distribution, read without running any of it. */
export async function readPythonApi(folder: PackageFolder): Promise<Api> {
  const astGrep = await loadAstGrep();
  const main = new PythonPackage(folder, astGrep);
  const listed = publicModules(main.files, folder);
  await main.preload(listed);
  const reader = new ExportReader(main, astGrep, new Set(listed.map(({ name }) => name)));
  const modules: ApiModule[] = [];
  for (const module of listed.flatMap(({ name }) => main.module(name) ?? [])) {
    const exports = await reader.exportsOf(module);
    const doc = readDocstring(module.doc);
    const deprecated = certainWarning(module.statements) ?? doc.deprecated;
    if (exports.length > 0 || modules.length === 0)
      modules.push({ name: module.name, file: module.file, ...doc, deprecated, exports });
  }
  reader.declarations.linkAll();
  return { language: 'python', modules, gaps: sortedGaps(main.gaps) };
}
