import { truncate } from '@skf/core/safe-text';
import type { Api, ApiModule, Declaration, Export, PackageFolder } from '../api';
import { loadAstGrep, type AstGrep } from '../ast-grep';
import { conditionText } from '../conditions';
import { sortedGaps } from '../source-file';
import { pythonLogic } from './branches';
import { Declarations } from './declarations';
import { certainWarning } from './deprecation';
import { readDocstring } from './docstring';
import { publicModules } from './module-files';
import { originOf, type Origin } from './origins';
import { absoluteName, PythonPackage, type Module } from './package';
import { listingOf, publicNames } from './public-names';
import type { Import } from './statements';

/** The public API of a Python distribution, read without running any of it. */
export async function readPythonApi(folder: PackageFolder): Promise<Api> {
  const astGrep = await loadAstGrep();
  const main = new PythonPackage(folder, astGrep);
  const listed = publicModules(main.files, folder.name);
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

const compiledReason =
  'It is a compiled extension without a stub, so its names and signatures may be missing.';

/** All that is known of the name is that `__all__` lists it. */
function listedOnly({ statements }: Module, name: string): Declaration | undefined {
  for (const statement of statements) {
    const value = (statement.name.startsWith('__all__') && 'value' in statement && statement.value) || '';
    const at = Math.max(value.indexOf(`"${name}"`), value.indexOf(`'${name}'`));
    const line = statement.line + value.slice(0, at).split('\n').length - 1;
    if (at >= 0) return { name, kind: 'variable', signatures: [name], file: statement.context.file, line };
  }
}

class ExportReader {
  readonly declarations = new Declarations(({ owner }) =>
    owner === this.main ? undefined : owner.folder.name,
  );
  private readonly dependencies = new Map<string, PythonPackage | undefined>();
  private readonly standIns = new Map<Module | Import, Declaration>();

  constructor(
    private readonly main: PythonPackage,
    private readonly astGrep: AstGrep,
    private readonly listed: Set<string>,
  ) {}

  async exportsOf(module: Module): Promise<Export[]> {
    this.noteUnreadNames(module);
    const exports: Export[] = [];
    const unknown: string[] = [];
    for (const { name, condition, deprecated } of publicNames(module)) {
      const origin = originOf(module, name);
      const declaration =
        origin?.type === 'declared'
          ? this.declarations.of(origin.module, origin.statement)
          : await this.declare(origin);
      if (!declaration) unknown.push(name);
      const known = declaration ?? listedOnly(module, name);
      if (known)
        exports.push({
          name,
          declaration: known,
          condition: conditionText(condition, pythonLogic),
          deprecated,
        });
    }
    if (unknown.length > 0)
      this.gap(
        module,
        `These names of \`__all__\` have no declaration to read: ${truncate(unknown.join(', '), 200)}.`,
      );
    return exports;
  }

  private gap({ owner, file }: Pick<Module, 'owner' | 'file'>, reason: string): void {
    if (owner === this.main) owner.gaps.push({ file, reason });
  }

  private noteUnreadNames(module: Module): void {
    if (module.compiled && !module.source && !module.stub) this.gap(module, compiledReason);
    const listing = listingOf(module);
    if (listing && !listing.complete)
      this.gap(
        module,
        'Its `__all__` is computed when it runs, so every name without an underscore is listed.',
      );
    if (!listing && !module.stub && module.makesNames && !module.bindings.has('__getattr__'))
      this.gap(module, 'It makes names when it runs, and those are missing.');
    for (const star of (module.bindings.get('*') ?? []) as Import[]) {
      const source = module.owner.module(absoluteName(module, star.from));
      if (source?.compiled && !source.source && !source.stub) this.gap(source, compiledReason);
    }
  }

  private async declare(origin: Origin | undefined, hops = 0): Promise<Declaration | undefined> {
    if (!origin) return undefined;
    if (origin.type === 'declared') return this.declarations.of(origin.module, origin.statement);
    if (origin.type === 'module') return this.namespace(origin.module);
    const { module, statement, from } = origin;
    if (origin.type === 'foreign' && hops < 10) {
      const source = (await this.dependency(module.owner, from))?.module(from);
      const there =
        source &&
        (statement.imported
          ? originOf(source, statement.imported)
          : { type: 'module' as const, module: source });
      if (there) return this.declare(there, hops + 1);
    } else {
      const compiled = module.owner.files.get(from)?.compiled;
      if (compiled) this.gap({ ...module, file: compiled }, compiledReason);
      else this.gap(module, `Some names that it imports from ${from} are not declared there.`);
    }
    return this.standIn(statement, from, module);
  }

  /** All that is known of the name is the line that imports it. */
  private standIn(statement: Import, from: string, { owner }: Module): Declaration {
    const { name, imported, line, context } = statement;
    const declaration = this.standIns.get(statement) ?? {
      name,
      kind: imported ? 'variable' : 'namespace',
      signatures: [imported ? `from ${from} import ${imported}` : `import ${from}`],
      file: context.file,
      line,
      package: owner === this.main ? undefined : owner.folder.name,
    };
    this.standIns.set(statement, declaration);
    return declaration;
  }

  private async namespace(module: Module): Promise<Declaration> {
    const known = this.standIns.get(module);
    if (known) return known;
    const declaration: Declaration = {
      name: module.name.split('.').at(-1) ?? '',
      kind: 'namespace',
      signatures: [`module ${module.name}`],
      file: module.file,
      line: 1,
      summary: readDocstring(module.doc).summary,
      package: module.owner === this.main ? undefined : module.owner.folder.name,
    };
    this.standIns.set(module, declaration);
    if (!this.listed.has(module.name)) declaration.exports = await this.exportsOf(module);
    return declaration;
  }

  private async dependency(
    { folder }: PythonPackage,
    moduleName: string,
  ): Promise<PythonPackage | undefined> {
    const [top = ''] = moduleName.split('.');
    if (!this.dependencies.has(top)) {
      const found = await folder.dependency(top);
      this.dependencies.set(top, found && new PythonPackage(found, this.astGrep));
    }
    return this.dependencies.get(top);
  }
}
