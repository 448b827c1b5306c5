// Turns entities into the shared model, and follows what each one extends, returns and mentions.
import { isBuiltin } from 'node:module';
import type { TSType } from 'oxc-parser';
import type { Declaration, Doc, Export } from '../api';
import { docOfPart } from './doc-comment';
import { withoutBundlerSuffix, type Entity, type Part } from './entity';
import { returnTypeOf } from './inferred-type';
import { baseReferences, isTypeParameter, membersOf } from './members';
import type { ModuleGraph } from './module-graph';
import type { Names } from './names';
import type { PackageFiles } from './package-files';
import { isClass, shapeOf } from './shape';
import { kindOf, signatureOf, visibleParts } from './signatures';
import { dotted, referenceOf } from './syntax';
import { quoted, TypePrinter } from './type-printer';

/** How many steps from the public API other packages' types are followed. Further ones are only named. */
const furthest = 3;

const partOf = (entity: Entity) => (entity.parts[0] ?? entity.alias?.part) as Part;

export class Declarations {
  private readonly known = new Map<Entity, Declaration>();
  private readonly described = new Set<Entity>();
  /** Entities to describe, by their distance from the public API. */
  private readonly waiting = Array.from({ length: furthest + 1 }, (): Entity[] => []);

  constructor(
    private readonly graph: ModuleGraph,
    private readonly names: Names,
    /** The package itself, and its `@types` package. */
    private readonly own: PackageFiles[],
  ) {}

  exportsOf(module: Entity, distance = 0): Export[] {
    return [...this.names.exportsOf(module)].map(([name, entity]) => {
      const target = this.names.resolve(entity, 'any') ?? this.unresolved(entity);
      const declaration = this.declare(target, distance);
      const { deprecated } = entity !== target && entity.alias ? docOfPart(entity.alias.part) : {};
      return deprecated === undefined ? { name, declaration } : { name, declaration, deprecated };
    });
  }

  /** Fills in every declaration handed out so far, and those that they lead to. */
  async describeAll(): Promise<void> {
    for (const [distance, entities] of this.waiting.entries()) {
      let next = 0;
      await this.graph.settle(() => {
        for (let entity; (entity = entities[next]); next++) {
          if (this.described.has(entity)) continue;
          this.names.augment();
          this.describe(entity, distance);
          this.described.add(entity);
        }
      });
    }
    for (const declaration of this.known.values()) inheritCall(declaration);
  }

  private declare(entity: Entity, distance: number): Declaration {
    if (!this.described.has(entity)) this.waiting[distance]?.push(entity);
    let declaration = this.known.get(entity);
    if (!declaration) {
      declaration = {
        name: withoutBundlerSuffix(entity.name),
        kind: 'variable',
        signatures: [],
        file: '',
        line: 0,
      };
      this.known.set(entity, declaration);
    }
    return declaration;
  }

  /** The name is public all the same, so it is kept, and cited where it is exported. */
  private unresolved(entity: Entity): Entity {
    const { target, part } = entity.alias ?? {};
    const origin =
      target &&
      (target.from === undefined ? target.scope.locals.get(target.path[0] ?? '')?.alias?.target : target);
    const from = origin?.from;
    if (part && from !== undefined && !isBuiltin(from) && !from.endsWith('.json')) {
      const { files, name } = part.scope.file;
      files.addGap(name, `Re-exports from '${from}' could not all be followed, so some have no signature.`);
    }
    return entity;
  }

  private describe(entity: Entity, distance: number): void {
    const declaration = this.known.get(entity) as Declaration;
    const kind =
      entity.parts.length > 0 ? kindOf(entity) : this.names.isNamespace(entity) ? 'namespace' : 'variable';
    const parts = visibleParts(entity);
    const cited =
      (parts.length > 1 && parts.find((part) => kindOf({ ...entity, parts: [part] }) === kind)) ||
      partOf(entity);
    const { file } = cited.scope;
    Object.assign(
      declaration,
      { kind, file: file.name, line: file.lineAt(cited.nameAt) },
      mergedDoc(cited, parts),
    );
    if (file.files !== this.graph.main.files) declaration.package = file.files.folder.name;
    if (this.names.isNamespace(entity)) declaration.exports = this.exportsOf(entity, distance);
    if (parts.length === 0) declaration.signatures = [aliasSignature(entity, kind === 'namespace')];
    else this.link(entity, parts, declaration, distance);
    const members = membersOf(entity);
    if (members.length > 0) declaration.members = members.map((member) => this.declare(member, distance));
  }

  private link(entity: Entity, parts: Part[], declaration: Declaration, distance: number): void {
    const reach = distance < furthest ? 'bundled' : 'none';
    const linked = (target: Entity | undefined, step = 1): Declaration[] => {
      if (!target || target === entity || !partOf(target)) return [];
      const far = distance + (this.own.includes(partOf(target).scope.file.files) ? 0 : step);
      return far <= furthest ? [this.declare(target, far)] : [];
    };
    // Where a constant shares its name with a type, the members are the type's.
    const typeParts =
      parts.length > 1
        ? parts.filter((part) => isClass(part) || part.node.type === 'TSInterfaceDeclaration')
        : [];
    const baseEntities = baseReferences(entity, typeParts.length > 0 ? typeParts : parts).map(
      ({ reference, isValue }) => ({
        target: this.names.follow(reference, reach, !isValue),
        isValue,
      }),
    );
    const [only] = parts.length === 1 && baseEntities.length === 1 ? baseEntities : [];
    const isCopy =
      only?.isValue &&
      /variable|property/.test(declaration.kind) &&
      shapeOf(partOf(entity)).type?.type !== 'TSIntersectionType';
    const original = isCopy && only.target && kindOf(only.target) === 'function' ? only.target : undefined;
    const sources = original ? visibleParts(original).filter((part) => shapeOf(part).callable) : parts;
    if (original) {
      declaration.kind = entity.isMember ? 'method' : 'function';
      const { summary, examples } = mergedDoc(partOf(original), sources);
      if (summary) declaration.summary ??= summary;
      if (examples) declaration.examples ??= examples;
    }

    const signatures = new Set<string>();
    const uses = new Set<Declaration>();
    let returns: Declaration | undefined;
    for (const source of sources) {
      const print = new TypePrinter(source.scope);
      const { callable } = shapeOf(source);
      signatures.add(signatureOf(entity, original ? partOf(entity) : source, print, callable));
      for (const { node, isValue } of print.mentions) {
        const reference = referenceOf(node, source.scope);
        if (
          !reference ||
          print.typeParameters.includes(dotted(node)) ||
          isTypeParameter(reference, source.owner)
        )
          continue;
        for (const used of linked(this.names.follow(reference, 'none', !isValue))) uses.add(used);
      }
      const { type } = shapeOf(source);
      const called =
        callable ??
        (type?.type === 'TSFunctionType' || type?.type === 'TSConstructorType' ? type : undefined);
      const result = called && !returns ? resultName(returnTypeOf(called)) : undefined;
      const reference = result && referenceOf(result, source.scope);
      if (
        reference &&
        !print.typeParameters.includes(dotted(result)) &&
        !isTypeParameter(reference, source.owner)
      )
        [returns] = linked(this.names.follow(reference, reach, true));
    }
    const bases = original
      ? []
      : [...new Set(baseEntities.flatMap(({ target }) => linked(target, entity.isMember ? 1 : 0)))];
    for (const other of [...bases, returns]) if (other) uses.delete(other);
    declaration.signatures = [...signatures];
    if (bases.length > 0) declaration.bases = bases;
    if (returns) declaration.returns = returns;
    if (uses.size > 0) declaration.uses = [...uses];
  }
}

/** The name of what a call gives, once awaited and known to be there. */
function resultName(type: TSType | undefined): Parameters<typeof dotted>[0] | undefined {
  switch (type?.type) {
    case 'TSTypeReference':
      return /^Promise(Like)?$/.test(dotted(type.typeName))
        ? resultName(type.typeArguments?.params[0])
        : type.typeName;
    case 'TSImportType':
      return type;
    case 'TSIntersectionType':
      return type.types.map(resultName).find(Boolean);
    case 'TSUnionType': {
      const present = type.types.filter((option) => !/Null|Undefined|Void/.test(option.type));
      return present.length === 1 ? resultName(present[0]) : undefined;
    }
    default:
      return undefined;
  }
}

/** A thing is deprecated only when no overload is left to use. */
function mergedDoc(cited: Part, parts: Part[]): Doc {
  if (parts.length <= 1) return docOfPart(cited);
  const docs = [cited, ...parts.filter((part) => part !== cited)].map(docOfPart);
  const current = docs.filter((doc) => doc.deprecated === undefined);
  const isDeprecated = shapeOf(cited).callable
    ? parts.filter((part) => shapeOf(part).callable).length <= docs.length - current.length
    : docs[0]?.deprecated !== undefined;
  const preferred = isDeprecated ? docs : [...current, ...docs];
  const summary = preferred.find((doc) => doc.summary)?.summary;
  const examples = [...new Set((isDeprecated ? docs : current).flatMap((doc) => doc.examples ?? []))];
  return {
    ...(summary && { summary }),
    ...(examples.length > 0 && { examples }),
    ...(isDeprecated && { deprecated: docs[0]?.deprecated ?? '' }),
  };
}

function aliasSignature({ name, alias }: Entity, isNamespace: boolean): string {
  if (isNamespace) return `namespace ${withoutBundlerSuffix(name)}`;
  const { from, path = [] } = alias?.target ?? {};
  if (from === undefined || from.startsWith('.')) return name;
  return `${name} = ${[`import(${quoted(from)})`, ...path].join('.')}`;
}

/** Calling a value of a callable type gives what that type's call gives. */
function inheritCall(declaration: Declaration): void {
  if (
    declaration.returns ||
    !/variable|property/.test(declaration.kind) ||
    !(declaration.bases ?? declaration.members)
  )
    return;
  const types = new Set([declaration]);
  for (const type of types) {
    const result =
      type.members?.find(({ kind, returns }) => returns && (kind === 'call' || kind === 'constructor'))
        ?.returns ?? (type.kind === 'type' ? type.returns : undefined);
    if (result && result !== declaration) return void (declaration.returns = result);
    type.bases?.forEach((base) => types.add(base));
  }
}
