// One declaration for each declared thing, linked to the types that it extends, returns and names.
import type { Declaration } from '../api';
import { describe } from './describe';
import { bestOrigin, bindersOf, isDottedName, originOf } from './origins';
import type { Module } from './package';
import type { Assignment, Definition, Statement } from './statements';

/** The names in a signature that may be types: not its own, its parameters', or the commonest built-in ones. */
const typeNames =
  /(?<=[ ([="])(?<!def )(?!(?:def|self|None|str|int|bool|True|False)\b)[a-zA-Z_][\w.]*(?![\w.:=])/g;
const typeOfValue = /^[^:=]*(?:: (?!(?:\w+\.)?(?:TypeAlias|Final) =)|.*?= )(.*)/;
const wrappers = /^(?:["\s]|(?:\w+\.)?(?:Optional|Final|ClassVar|Annotated|Awaitable|\w*ContextManager)\[)*/;
const yielders = /^"?(?:\w+\.)*(?:Async)?(?:Iterator|Generator)\[/;

const mostAliases = 20;

export class Declarations {
  private readonly made = new Map<Statement, Declaration>();
  private readonly unlinked: [Declaration, Module][] = [];
  private readonly types = new Map<Module, Map<string, Declaration | null>>();

  /** `packageOf` names the package of a module where that is not the one being read. */
  constructor(private readonly packageOf: (module: Module) => string | undefined) {}

  of(module: Module, statement: Definition | Assignment, aliases = 0): Declaration {
    const known = this.made.get(statement);
    if (known) return known;
    const declaration = describe(statement, module.bindings.get(statement.name) ?? []);
    if (statement.context.typing) borrowDocs(declaration, runtimeTwin(module, statement.name));
    this.made.set(statement, declaration);
    const target =
      statement.type === 'assign' && isDottedName(statement.value) && originOf(module, statement.value ?? '');
    const aliased =
      target &&
      target.type === 'declared' &&
      aliases < mostAliases &&
      this.of(target.module, target.statement, aliases + 1);
    if (aliased && aliased !== declaration) takeAfter(declaration, aliased);
    const packageName = this.packageOf(module);
    for (const one of [declaration, ...(declaration.members ?? [])]) {
      if (packageName) one.package = packageName;
      this.unlinked.push([one, aliased && aliased.kind === 'function' ? target.module : module]);
    }
    return declaration;
  }

  /** Linking reaches further declarations, which join the queue. */
  linkAll(): void {
    for (const [declaration, module] of this.unlinked) this.link(declaration, module);
  }

  private typeNamed(module: Module, name: string): Declaration | null {
    const known = this.types.get(module) ?? new Map<string, Declaration | null>();
    let type = known.get(name);
    if (type === undefined) {
      const origin = originOf(module, name);
      const found =
        origin?.type === 'declared' &&
        origin.statement.type !== 'def' &&
        this.of(origin.module, origin.statement);
      type = found && found.kind !== 'variable' ? found : null;
      this.types.set(module, known.set(name, type));
    }
    return type;
  }

  private link(declaration: Declaration, module: Module): void {
    const typesIn = (code = '') => {
      const types: Declaration[] = [];
      for (const name of code.match(typeNames) ?? []) {
        const type = this.typeNamed(module, name);
        if (type && type !== declaration && !types.includes(type)) types.push(type);
      }
      return types;
    };
    const { kind, signatures } = declaration;
    const [signature = ''] = signatures;
    const named = typesIn(signatures.join(' '));
    if (named.length === 0) return;
    const mainType = (code = '') =>
      typesIn(` ${/^[\w.]*/.exec(code.replace(wrappers, ''))?.[0]}`).slice(0, 1);
    let bases: Declaration[] = [];
    if (kind !== 'variable' && /^(@.* )?class /.test(signature)) {
      bases = typesIn(/(?:^| )class [^(]*(\(.*)/.exec(signature)?.[1]?.replace(/\[.*?\]+|\w+=[\w.]+/g, ''));
    } else if (signature.includes('def ')) {
      const returned = signature.split(' -> ').slice(1).at(-1);
      [declaration.returns] = mainType(
        signature.includes('contextmanager') ? returned?.replace(yielders, '') : returned,
      );
    } else bases = mainType(typeOfValue.exec(signature)?.[1]);
    const uses = named.filter((type) => !bases.includes(type));
    if (bases.length > 0) declaration.bases = bases;
    if (uses.length > 0) declaration.uses = uses;
  }
}

/** `new = old` is called as `old` is. A class's alias finds its members through `bases`. */
function takeAfter(alias: Declaration, target: Declaration): void {
  alias.kind = target.kind;
  alias.summary ??= target.summary;
  if (target.kind === 'function')
    alias.signatures = target.signatures.map((signature) =>
      signature.replace(`def ${target.name}`, `def ${alias.name}`),
    );
}

/** What runs under a name that a stub declares. */
function runtimeTwin(module: Module, name: string): Declaration | undefined {
  const origin = bestOrigin(
    module,
    bindersOf(module, name).filter(({ context }) => !context.typing),
  );
  return origin?.type === 'declared'
    ? describe(origin.statement, origin.module.bindings.get(origin.statement.name) ?? [])
    : undefined;
}

/** Stubs have the types, and the source has the docs. */
function borrowDocs(declaration: Declaration, twin: Declaration | undefined): void {
  if (!twin) return;
  declaration.summary ??= twin.summary;
  declaration.examples ??= twin.examples;
  declaration.deprecated ??= twin.deprecated;
  for (const member of declaration.members ?? [])
    borrowDocs(
      member,
      twin.members?.find(({ name }) => name === member.name),
    );
}
