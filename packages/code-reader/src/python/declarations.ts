// One declaration for each declared thing, linked to the types that it extends, returns and names.
import type { Declaration } from '../api';
import { describe } from './describe';
import { bestOrigin, bindersOf, originOf } from './origins';
import type { Module } from './package';
import type { Assignment, Definition, Statement } from './statements';

const dottedNames = /[a-z_][\w.]*(?![\w.]*(?:[:=]| =))/gi;
const wrappers = /^(?:["\s]|(?:\w+\.)?(?:Optional|Final|ClassVar|Annotated|Awaitable|\w*ContextManager)\[)*/;
const yielders = /^"?(?:\w+\.)*(?:Async)?(?:Iterator|Generator)\[/;

export class Declarations {
  private readonly made = new Map<Statement, Declaration>();
  private readonly unlinked: [Declaration, Module][] = [];
  private readonly types = new Map<string, Declaration | undefined>();

  /** `packageOf` names the package of a module where that is not the one being read. */
  constructor(private readonly packageOf: (module: Module) => string | undefined) {}

  of(module: Module, statement: Definition | Assignment): Declaration {
    const known = this.made.get(statement);
    if (known) return known;
    const declaration = describe(statement, module.bindings.get(statement.name) ?? []);
    if (statement.context.typing) borrowDocs(declaration, runtimeTwin(module, statement.name));
    const packageName = this.packageOf(module);
    for (const one of [declaration, ...(declaration.members ?? [])]) {
      if (packageName) one.package = packageName;
      this.unlinked.push([one, module]);
    }
    this.made.set(statement, declaration);
    return declaration;
  }

  /** Linking reaches further declarations, which join the queue. */
  linkAll(): void {
    for (const [declaration, module] of this.unlinked) this.link(declaration, module);
  }

  private typeNamed(module: Module, name: string): Declaration | undefined {
    const key = `${module.name} ${name}`;
    if (!this.types.has(key)) {
      const origin = originOf(module, name);
      const isCandidate = origin?.type === 'declared' && origin.statement.type !== 'def';
      const found = isCandidate ? this.of(origin.module, origin.statement) : undefined;
      this.types.set(key, found?.kind === 'variable' ? undefined : found);
    }
    return this.types.get(key);
  }

  private link(declaration: Declaration, module: Module): void {
    const typesIn = (code: string) =>
      [...new Set(code.match(dottedNames))]
        .flatMap((name) => this.typeNamed(module, name) ?? [])
        .filter((type) => type !== declaration);
    const mainType = (code = '') => typesIn(/^[\w.]*/.exec(code.replace(wrappers, ''))?.[0] ?? '')[0];
    const { kind, signatures } = declaration;
    const [signature = ''] = signatures;
    let bases: Declaration[] = [];
    if (kind === 'class' || kind === 'enum') {
      const list = /(?:^| )class [^(]*\((.*)/.exec(signature)?.[1] ?? '';
      bases = typesIn(list.replace(/\[.*?\]+|\w+=[\w.]+/g, ''));
    } else if (!signature.includes('def ')) {
      bases = [
        mainType(/^[^:=]*(?:: (?!(?:\w+\.)?(?:TypeAlias|Final) =)|.*?= )(.*)/.exec(signature)?.[1]) ?? [],
      ].flat();
    } else {
      const returned = signature.split(' -> ').slice(1).at(-1);
      declaration.returns = mainType(
        signature.includes('contextmanager') ? returned?.replace(yielders, '') : returned,
      );
    }
    const uses = [...new Set(typesIn(signatures.join(' ')))].filter((type) => !bases.includes(type));
    if (bases.length > 0) declaration.bases = bases;
    if (uses.length > 0) declaration.uses = uses;
  }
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
