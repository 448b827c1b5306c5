// The public names of an installed npm package according to the TypeScript checker.
// Nothing here is shared with the reader that it judges.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { satisfies } from 'semver';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import type { Truth } from './score';

const options: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.NodeNext,
  allowJs: true,
  maxNodeModuleJsDepth: 100,
  jsx: ts.JsxEmit.Preserve,
  types: [],
  noEmit: true,
};

const leaves = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(leaves);

/** Everything that might be importable. The compiler's resolver decides what is. */
function candidateSubpaths(root: string): string[] {
  const { exports, typesVersions } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as Record<
    string,
    object | undefined
  >;
  const [, paths = {}] =
    Object.entries(typesVersions ?? {}).find(([range]) => satisfies(ts.version, range)) ?? [];
  const mapped = Object.entries(paths as object);
  const keyed: [string, unknown][] = exports
    ? Object.entries(exports).filter(([key]) => key.startsWith('.'))
    : mapped
        .filter(([key]) => !/^\*$|^\.$|\.ts$|^(\.\/)?(dist|lib|build)\//.test(key))
        .map(([key, value]) => [`./${posix.normalize(key)}`, value]);
  const files = globSync('**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}', {
    cwd: root,
    ignore: ['**/node_modules', '**/__*__', '**/*.{spec,test,stories}.*'],
  });
  const expanded = keyed.flatMap(([key, value]) => {
    if (!key.includes('*')) return [key];
    // "./*": "./*" and "./dist/*": "./dist/*" open files without making any an entry point.
    if (
      /^\.\/((dist|lib|src|build|es|esm|cjs)\/)?\*$/.test(key) &&
      leaves(value).includes(key) &&
      keyed.length > 1
    )
      return [];
    return leaves(value).flatMap((target) => {
      const [before = '', after = ''] = posix.normalize(target).split('*');
      return files
        .map((file) => (after ? file : file.replace(/\.d\.([cm]?)ts$/, '.$1js')))
        .filter((file) => file.startsWith(before) && file.endsWith(after))
        .map((file) => key.replace('*', () => file.slice(before.length, file.length - after.length)));
    });
  });
  return [...new Set(['.', ...expanded])].filter((subpath) => !/\.[cm]?ts$/.test(subpath) || keyed.some(([key]) => key === subpath));
}

/** Types as an ES module sees them, else as CommonJS does, else as a bundler does, else the JavaScript. */
function resolve(specifier: string, cwd: string): string | undefined {
  const importer = join(cwd, 'index.ts');
  const bundler = { ...options, module: ts.ModuleKind.Preserve, customConditions: ['browser'] };
  const attempts = [
    [options, ts.ModuleKind.ESNext],
    [options, ts.ModuleKind.CommonJS],
    [bundler, undefined],
  ] as const;
  const files = attempts.flatMap(
    ([settings, mode]) =>
      ts.resolveModuleName(specifier, importer, settings, ts.sys, undefined, undefined, mode).resolvedModule
        ?.resolvedFileName ?? [],
  );
  return files.find((file) => /\.[cm]?tsx?$/.test(file)) ?? files.find((file) => !file.endsWith('.json'));
}

function namesOf(module: ts.Symbol, program: ts.Program): string[] {
  const checker = program.getTypeChecker();
  const names = checker.getExportsOfModule(module).map(({ name }) => name);
  const assigned = module.exports?.get(ts.InternalSymbolName.ExportEquals);
  if (!assigned) return names;
  // `import { x }` also reaches the properties of the value after `export =`, and `import x` the value.
  const value = assigned.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(assigned) : assigned;
  const isOwn = (node: ts.Declaration) =>
    !program.isSourceFileDefaultLibrary(node.getSourceFile()) &&
    !node.getSourceFile().fileName.includes('/@types/node/') &&
    !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);
  const properties = checker
    .getPropertiesOfType(checker.getTypeOfSymbol(value))
    .filter(({ declarations }) => declarations?.some(isOwn));
  const isOnlyNames = value.declarations?.every(
    (node) =>
      ts.isSourceFile(node) || (ts.isBinaryExpression(node) && ts.isObjectLiteralExpression(node.right)),
  );
  return [...names, ...properties.map(({ name }) => name), ...(isOnlyNames ? [] : ['default'])];
}

export function checkerNames(name: string, cwd: string): Truth {
  const entries = candidateSubpaths(join(cwd, 'node_modules', name)).flatMap((subpath) => {
    const specifier = name + subpath.slice(1);
    const file = resolve(specifier, cwd);
    return file ? [{ specifier, file }] : [];
  });
  const program = ts.createProgram(
    entries.map(({ file }) => file),
    { ...options, module: ts.ModuleKind.Preserve, customConditions: ['node'] },
  );
  const checker = program.getTypeChecker();
  const ambient = new Map(checker.getAmbientModules().map((module) => [module.name.slice(1, -1), module]));
  return new Map(
    entries.map(({ specifier, file }) => {
      const source = program.getSourceFile(file) as ts.SourceFile & { symbol?: ts.Symbol };
      // The checker's public call leaves out the symbol of a CommonJS file.
      const module = ambient.get(specifier) ?? checker.getSymbolAtLocation(source) ?? source.symbol;
      const names = module ? namesOf(module, program) : [];
      return [
        specifier,
        new Set(names.filter((found) => !/^(prototype|__esModule|export=|__@.*)$/.test(found))),
      ];
    }),
  );
}

// The benchmark runs this file as a process of its own.
if (require.main === module)
  console.log(
    [...checkerNames(process.argv[2] ?? '', process.cwd())].map(([, names]) => [...names]).join('\n'),
  );
