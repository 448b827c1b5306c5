// The public names of an installed npm package according to the TypeScript checker.
// Nothing here is shared with the reader that it judges.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { satisfies } from 'semver';
import { globSync } from 'tinyglobby';
import ts from 'typescript';

const options: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.NodeNext,
  allowJs: true,
  maxNodeModuleJsDepth: 100,
  jsx: ts.JsxEmit.Preserve,
  types: [],
  noEmit: true,
};

/** The paths under the given conditions, or under any. */
const leaves = (value: unknown, conditions?: RegExp): string[] =>
  typeof value === 'string'
    ? [value]
    : Object.entries(value ?? {}).flatMap(([key, inner]) =>
        conditions?.test(key) === false ? [] : leaves(inner, conditions),
      );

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
    // What Node would load decides how an import is spelled.
    const [runs] = leaves(value, /^(node|import|default|\d+)$/);
    return (
      runs?.includes('*')
        ? [runs]
        : leaves(value, /^(types|node|import|require|browser|default|\d+)$/).filter((target) =>
            target.includes('*'),
          )
    ).flatMap((target) => {
      const [before = '', after = ''] = posix.normalize(target).split('*');
      return files
        .map((file) => (after ? file : file.replace(/\.d\.([cm]?)ts$/, '.$1js')))
        .filter((file) => file.startsWith(before) && file.endsWith(after))
        .map((file) => key.replace('*', () => file.slice(before.length, file.length - after.length)));
    });
  });
  return [...new Set(['.', ...expanded])].filter((subpath) => !/\/$|\.d\.[cm]?ts$/.test(subpath));
}

/** Types as an ES module sees them, else as CommonJS does, else as a bundler does, else the JavaScript. */
export function typesFileOf(specifier: string, cwd: string): string | undefined {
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

/** Each exported name with the symbol behind it. */
function symbolsOf(module: ts.Symbol, program: ts.Program): [string, ts.Symbol][] {
  const checker = program.getTypeChecker();
  const resolved = (symbol: ts.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const named = (symbols: ts.Symbol[]) =>
    symbols.map((symbol): [string, ts.Symbol] => [symbol.name, resolved(symbol)]);
  const exported = named(checker.getExportsOfModule(module));
  const assigned = module.exports?.get(ts.InternalSymbolName.ExportEquals);
  if (!assigned) return exported;
  // `import { x }` also reaches the properties of the value after `export =`, and `import x` the value.
  const value = resolved(assigned);
  const type = checker.getTypeOfSymbol(value);
  const isOwn = (node: ts.Declaration) =>
    !program.isSourceFileDefaultLibrary(node.getSourceFile()) &&
    !node.getSourceFile().fileName.includes('/@types/node/') &&
    !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);
  const properties = checker
    .getPropertiesOfType(type)
    .filter(({ declarations }) => declarations?.some(isOwn));
  // `module.exports = { … }`, or another module of that kind, is a list of names and no value of its own.
  const isList = (node: ts.Node) =>
    ts.isSourceFile(node) ||
    (ts.isBinaryExpression(node) &&
      (ts.isObjectLiteralExpression(node.right) || /^require\([^()]*\)$/.test(node.right.getText())));
  const isValue =
    !value.declarations?.every(isList) ||
    type.getCallSignatures().length + type.getConstructSignatures().length > 0;
  return [...exported, ...named(properties), ...(isValue ? [['default', value] as [string, ts.Symbol]] : [])];
}

/** For each module, its names, each with the names that it is declared under. */
export function checkerNames(name: string, cwd: string): Map<string, Map<string, string[]>> {
  const entries = candidateSubpaths(join(cwd, 'node_modules', name)).flatMap((subpath) => {
    const specifier = name + subpath.slice(1);
    const file = typesFileOf(specifier, cwd);
    return file ? [{ specifier, file }] : [];
  });
  const program = ts.createProgram(
    entries.map(({ file }) => file),
    {
      ...options,
      module: ts.ModuleKind.Preserve,
      customConditions: ['node'],
      typeRoots: [join(cwd, 'node_modules/@types')],
    },
  );
  const checker = program.getTypeChecker();
  // The checker's public call leaves out the symbol of a CommonJS file.
  const modules = new Map(
    entries.map(({ specifier, file }) => {
      const source = program.getSourceFile(file) as ts.SourceFile & { symbol?: ts.Symbol };
      return [specifier, checker.getSymbolAtLocation(source) ?? source.symbol];
    }),
  );
  for (const module of checker.getAmbientModules()) {
    const specifier = module.name.slice(1, -1);
    if (`${specifier}/`.startsWith(`${name}/`) && !specifier.includes('*') && typesFileOf(specifier, cwd))
      modules.set(specifier, module);
  }
  const declaredNames = ({ declarations = [] }: ts.Symbol) =>
    // Single names from Node.js are cited where the package re-exports them.
    declarations
      .filter((node) => !node.getSourceFile().fileName.includes('/@types/node/'))
      .flatMap((node) =>
        [
          ts.getNameOfDeclaration(node)?.getText() ?? [],
          ts.isPropertyAssignment(node) ? node.initializer.getText() : [],
        ].flat(),
      );
  return new Map(
    [...modules].map(([specifier, module]) => {
      const symbols = (module ? symbolsOf(module, program) : []).filter(
        ([found]) => !/^(prototype|__esModule|export=|__@.*)$/.test(found),
      );
      return [specifier, new Map(symbols.map(([found, symbol]) => [found, declaredNames(symbol)]))];
    }),
  );
}
