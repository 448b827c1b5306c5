// Turns entities into the shared model, spreading out from the exports along their links.
import { isBuiltin } from 'node:module';
import type { Declaration, Export } from '../../api';
import { docOfPart, docOfParts, isHidden } from './doc-comment';
import { withoutBundlerSuffix, type Entity, type Part } from '../bind/entity';
import { linksOf } from './links';
import type { ModuleGraph } from '../link/module-graph';
import type { Names } from '../link/names';
import type { PackageFiles } from '../package/package-files';
import { shapeOf } from '../link/shape';
import { leadingParts } from './signatures';

/** How many steps from the public API other packages' types are followed. Further ones are only named. */
const furthest = 3;

const partOf = (entity: Entity) => entity.parts[0] ?? entity.alias?.part;

/** JavaScript has only the underscore to say that a member is private. */
const isShown = ({ name, parts }: Entity) =>
  !parts.every((part) => isHidden(part) || (name.startsWith('_') && !part.scope.file.isTyped));

export class Declarations {
  private readonly known = new Map<Entity, Declaration>();
  /** Entities to describe, by their distance from the public API. */
  private readonly waiting = Array.from({ length: furthest + 1 }, (): Entity[] => []);

  constructor(
    private readonly graph: ModuleGraph,
    private readonly names: Names,
    /** The package itself, and its `@types` package. */
    private readonly own: PackageFiles[],
    private readonly followsLinks: boolean,
  ) {}

  /** The declarations are blank until `describeAll`. */
  exportsOf(module: Entity, distance: number, only?: Set<string>): Export[] {
    const exports: Export[] = [];
    for (const [name, entity] of this.names.exportsOf(module)) {
      if (only && !only.has(name)) continue;
      const resolved = this.names.resolve(entity, 'any');
      if (!resolved) reportUnresolved(this.names.deadEnd(entity));
      // An unresolved name is public all the same, so it is kept, and cited where it is exported.
      const target = resolved ?? entity;
      const declaration = this.declare(target, distance);
      const { deprecated } = entity !== target && entity.alias ? docOfPart(entity.alias.part) : {};
      exports.push(deprecated === undefined ? { name, declaration } : { name, declaration, deprecated });
    }
    return exports;
  }

  /** Fills in every declaration handed out so far, and those that they lead to. */
  async describeAll(): Promise<void> {
    for (const [distance, entities] of this.waiting.entries()) {
      let next = 0;
      await this.graph.settle(() => {
        for (let entity; (entity = entities[next]); next++) {
          const declaration = this.known.get(entity);

          if (declaration && isBlank(declaration)) this.describe(entity, declaration, distance);
        }
      });
    }
    for (const declaration of this.known.values()) inheritCall(declaration);
  }

  private declare(entity: Entity, distance: number): Declaration {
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
    if (isBlank(declaration)) this.waiting[distance]?.push(entity);
    return declaration;
  }

  private describe(entity: Entity, declaration: Declaration, distance: number): void {
    // These two may stop for a package and be run again, so they come before any change.
    const links = linksOf(entity, this.names, this.followsLinks && distance < furthest ? 'bundled' : 'none');
    const exports =
      this.followsLinks && this.names.isNamespace(entity) ? this.exportsOf(entity, distance) : undefined;

    const parts = leadingParts(entity);
    const { scope, nameAt } = entity.namedAt ?? (parts[0] as Part);
    declaration.kind = links.kind;
    declaration.signatures = [...new Set(links.signatures)];
    declaration.file = scope.file.name;
    declaration.line = scope.file.lineAt(nameAt);
    if (scope.file.files !== this.graph.main.files) declaration.package = scope.file.files.folder.name;
    Object.assign(declaration, links.original && docOf(leadingParts(links.original)), docOf(parts));

    if (!this.followsLinks) return;

    const linked = (targets: (Entity | undefined)[], step: number) => {
      const found = new Set<Declaration>();
      for (const target of targets) {
        const files = target && target !== entity && partOf(target)?.scope.file.files;
        const far = files && this.own.includes(files) ? distance : distance + step;
        if (files && far <= furthest) found.add(this.declare(target, far));
      }
      return [...found];
    };
    const members = links.members.filter(isShown).map((member) => this.declare(member, distance));
    const bases = linked(links.bases, entity.isMember ? 1 : 0);
    const [returns] = linked([links.returns], 1);
    const uses = linked(links.uses, 1).filter((used) => used !== returns && !bases.includes(used));
    if (exports) declaration.exports = exports;
    if (members.length > 0) declaration.members = members;
    if (bases.length > 0) declaration.bases = bases;
    if (returns) declaration.returns = returns;
    if (uses.length > 0) declaration.uses = uses;
  }
}

const isBlank = ({ line }: Declaration) => line === 0;

const docOf = (parts: Part[]) => docOfParts(parts, (part) => !!shapeOf(part).callable);

function reportUnresolved({ alias }: Entity): void {
  const from = alias?.target.from;
  if (!alias || from === undefined || isBuiltin(from) || from.endsWith('.json')) return;
  const { files, name } = alias.part.scope.file;
  files.addGap(name, `Some names from '${from}' could not be followed, so they have no signature.`);
}

/** Calling a value of a callable type gives what that type's call gives. */
function inheritCall(declaration: Declaration): void {
  const { kind, returns, bases, members } = declaration;
  if (returns || (kind !== 'variable' && kind !== 'property') || !(bases ?? members)) return;
  const types = new Set([declaration]);
  for (const type of types) {
    const call = type.members?.find(
      (member) => member.returns && (member.kind === 'call' || member.name === 'new'),
    );
    const result = call?.returns;
    if (result && result !== declaration) return void (declaration.returns = result);
    type.bases?.forEach((base) => types.add(base));
  }
}
