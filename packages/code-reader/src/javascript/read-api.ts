import type { Api, ApiModule, PackageFolder } from '../api';
import { Declarations } from './describe/declarations';
import { docOfFile } from './describe/doc-comment';
import { ModuleGraph, typesPackageOf, type Module, type Package } from './link/module-graph';
import { Names } from './link/names';
import { isTyped } from './package/package-files';
import { subpathsOf } from './package/subpaths';

/**
 * The public API of a JavaScript or TypeScript package, from syntax alone. `only` is for a quick question
 * about a few names, by the module that they are imported from: they come without members or links.
 */
export async function readJavaScriptApi(
  folder: PackageFolder,
  only?: Map<string, Set<string>>,
): Promise<Api> {
  const graph = new ModuleGraph(folder);
  const names = new Names(graph);
  const types = await typesPackage(graph);
  const subpaths = only
    ? [...only.keys()].map((name) => `.${name.slice(importNameOf(folder).length)}`)
    : await subpathsOf(graph.main.files, graph.main.entries);
  const entries = await graph.settle(() => entryModules(graph, types, subpaths));
  // Any entry may add to another's declarations, so all are followed before the first is listed.
  for (const module of entries.values()) {
    await graph.settle(() => names.augment());
    if (!only) await graph.settle(() => names.exportsOf(module));
  }
  await graph.settle(() => names.augment());

  const declarations = new Declarations(
    graph,
    names,
    [graph.main.files, ...(types ? [types.files] : [])],
    !only,
  );
  const modules: ApiModule[] = [];
  for (const [name, module] of entries) {
    const { file } = module.scope;

    const doc = isGlobal(graph, module)
      ? { summary: 'These names are globals: use them without an import.' }
      : docOfFile(file);
    modules.push({
      name,
      file: file.name,
      ...doc,
      exports: await graph.settle(() => declarations.exportsOf(module, 0, only?.get(name))),
    });
  }
  await declarations.describeAll();
  const hasTypes = [...entries.values()].some((module) => module.scope.file.isTyped);
  return { language: hasTypes ? 'typescript' : 'javascript', modules, gaps: graph.gaps() };
}

const isGlobal = (graph: ModuleGraph, { contents, scope }: Module) =>
  contents === graph.packageOf(scope.file).globals;

/** The `@types` package, for one whose main entry has no types of its own. */
async function typesPackage(graph: ModuleGraph): Promise<Package | undefined> {
  const { entries, files } = graph.main;
  const { name } = files.folder;
  const hasTypes = (subpath: string) => isTyped(entries.fileOf(subpath) ?? '');
  const isCovered = entries.subpaths.has('.') ? hasTypes('.') : [...entries.subpaths.keys()].some(hasTypes);
  if (isCovered || files.prefersSource || name.startsWith('@types/')) return undefined;
  return graph.settle(() => graph.dependency(graph.main, typesPackageOf(name)));
}

/** `@types/babel__core` is imported as `@babel/core`. */
const importNameOf = ({ name }: PackageFolder) =>
  name.replace(/^@types\/(?:(.+)__)?/, (_, scope?: string) => (scope ? `@${scope}/` : ''));

/** Each module by the name that a user imports. */
function entryModules(
  graph: ModuleGraph,
  types: Package | undefined,
  subpaths: string[],
): Map<string, Module> {
  const { main } = graph;
  const importName = importNameOf(main.files.folder);
  const modules = new Map<string, Module>();
  for (const subpath of subpaths) {
    const name = importName + subpath.slice(1);
    const module = (types && graph.entry(types, subpath, name)) ?? graph.entry(main, subpath, name);
    // A subpath that only declares globals has nothing to import.
    if (module && (subpath === '.' || !isGlobal(graph, module))) modules.set(name, module);
    else if (!main.entries.fileOf(subpath))
      main.files.addGap('package.json', `No file was found for the entry point '${name}'.`);
  }
  if (main.files.manifest['exports']) return modules;
  // `declare module` blocks name entry points too. Some packages, such as @types/node, are nothing else.
  const first = modules.get(importName);
  const isBlocksOnly = first && isGlobal(graph, first);
  for (const [name, module] of (types ?? main).ambientModules)
    if (!name.includes('*') && (isBlocksOnly || name.startsWith(`${importName}/`))) modules.set(name, module);
  return modules;
}
