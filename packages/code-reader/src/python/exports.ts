// A module's public names with their declarations, wherever those are, and what could not be read of them.
import { truncate } from '@skf/core/safe-text';
import type { Declaration, Export } from '../api';
import type { AstGrep } from '../ast-grep';
import { conditionText } from '../conditions';
import { pythonLogic } from './branches';
import { Declarations } from './declarations';
import { readDocstring } from './docstring';
import { declaredBelow, isDottedName, originOf, type Origin } from './origins';
import { absoluteName, PythonPackage, type Module } from './package';
import { listingOf, publicNames } from './public-names';
import type { Import } from './statements';

const compiledReason =
  'It is a compiled extension without a stub, so its names and signatures may be missing.';
const isOnlyCompiled = (module?: Module) => module?.compiled && !module.source && !module.stub;
const mostHops = 10;

/** As where a top-level package is filled by an import hook. */
const onlyRunsOwnCode = ({ name, statements }: Module) =>
  !name.includes('.') &&
  statements.length > 0 &&
  statements.every((one) => one.type === 'import' && one.from === '.');

export class ExportReader {
  private readonly packageOf = ({ owner }: Module) => (owner === this.main ? undefined : owner.folder.name);
  readonly declarations = new Declarations(this.packageOf);
  private readonly dependencies = new Map<string, PythonPackage | undefined>();
  private readonly standIns = new Map<Module | Import, Declaration>();

  /** `listed` names the modules that the API has in their own right. */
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
      const origin = originOf(module, name) ?? declaredBelow(module, name);
      const found = origin && (await this.declare(origin, listingOf(module) ? 0 : 1));
      if (!found) unknown.push(name);
      const declaration = found ?? listedOnly(module, name);
      if (declaration)
        exports.push({ name, declaration, condition: conditionText(condition, pythonLogic), deprecated });
    }
    if (exports.length === 0 && onlyRunsOwnCode(module))
      this.gap(module, 'It declares no names, so any that it makes when it runs are missing.');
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
    const listing = listingOf(module);
    if (isOnlyCompiled(module)) this.gap(module, compiledReason);
    if (listing && !listing.complete && !module.bindings.has('__getattr__'))
      this.gap(
        module,
        'Its `__all__` is computed when it runs, so every name without an underscore is listed.',
      );
    const isSettled = listing?.complete || module.stub;
    if (listing?.grows || (!isSettled && module.makesNames && !module.bindings.has('__getattr__')))
      this.gap(module, 'It makes names when it runs, and those are missing.');
    if (isSettled) return;
    for (const star of (module.bindings.get('*') ?? []) as Import[]) {
      const from = absoluteName(module, star.from);
      const source = module.owner.module(from);
      if (source && isOnlyCompiled(source)) this.gap(source, compiledReason);
      if (!source)
        this.gap(
          module,
          `It imports all of \`${from}\`, which is not in the package, so those names are not listed.`,
        );
    }
  }

  /** `hops` is 0 for a name in `__all__`: only then is `Name = other.Name` worth fetching the other package. */
  private async declare(origin: Origin, hops: number): Promise<Declaration> {
    if (origin.type === 'module') return this.namespace(origin.module);
    if (origin.type === 'declared') {
      const { module, statement } = origin;
      const alias =
        hops === 0 && statement.type === 'assign' && isDottedName(statement.value)
          ? statement.value
          : undefined;
      const [head = '', ...path] = alias?.split('.') ?? [];
      const there = alias ? await this.abroad(originOf(module, head), path) : undefined;
      return there ? this.declare(there, 1) : this.declarations.of(module, statement);
    }
    const there = hops < mostHops && (await this.abroad(origin, []));
    if (there) return this.declare(there, hops + 1);
    const { module, statement, from } = origin;
    const compiled = module.owner.files.get(from)?.compiled;
    if (compiled) this.gap({ ...module, file: compiled }, compiledReason);
    else if (origin.type === 'unread')
      this.gap(module, `Some names that it imports from \`${from}\` are not declared there.`);
    return this.standIn(statement, from, module);
  }

  /** Where an import from another package leads, and then these attributes of it. */
  private async abroad(origin: Origin | undefined, attributes: string[]): Promise<Origin | undefined> {
    if (origin?.type !== 'foreign') return undefined;
    const [top = ''] = origin.from.split('.');
    if (!this.dependencies.has(top)) {
      const folder = await origin.module.owner.folder.dependency(top);
      this.dependencies.set(top, folder && new PythonPackage(folder, this.astGrep));
    }
    const module = this.dependencies.get(top)?.module(origin.from);
    const path = [origin.statement.imported ?? [], attributes].flat().join('.');
    return module && (path ? originOf(module, path) : { type: 'module', module });
  }

  /** All that is known of the name is the line that imports it. */
  private standIn(statement: Import, from: string, module: Module): Declaration {
    const { name, imported, line, context } = statement;
    const declaration = this.standIns.get(statement) ?? {
      name,
      kind: imported ? 'variable' : 'namespace',
      signatures: [imported ? `from ${from} import ${imported}` : `import ${from}`],
      file: context.file,
      line,
      package: this.packageOf(module),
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
      package: this.packageOf(module),
    };
    this.standIns.set(module, declaration);
    if (!this.listed.has(module.name)) declaration.exports = await this.exportsOf(module);
    return declaration;
  }
}

/** All that is known of the name is that `__all__` lists it. */
function listedOnly({ statements }: Module, name: string): Declaration | undefined {
  for (const statement of statements) {
    const value = (statement.name.startsWith('__all__') && 'value' in statement && statement.value) || '';
    const at = Math.max(value.indexOf(`"${name}"`), value.indexOf(`'${name}'`));
    const line = statement.line + value.slice(0, at).split('\n').length - 1;
    if (at >= 0) return { name, kind: 'variable', signatures: [name], file: statement.context.file, line };
  }
}
