// One declaration for each item, with its members and its links to other types.
import type { Declaration, Kind } from '../api';
import { allOf, anyOf, type Condition } from '../conditions';
import { cfgLogic } from './attributes';
import type { Crate, Declared, Module, PlacedImpl } from './crate';
import { cfgText, describe, describeModule, describeUnread } from './describe';
import { implSignature, isSpecialised, mainPath, traitMembers } from './impls';
import type { Item, Named } from './items';
import { conditionOf, namespaceOf, type Target } from './bindings';
import type { Resolver } from './resolver';
import { oneLineRust, returnType } from './signature';
import { segmentsOf } from './use-tree';

const typePaths = /(?<![\w':])(?:\w+::)*[A-Z]\w*/g;
const returnWrapper = /^(?:&(?:'\w+ )?|mut |(?:\w+::)*(?:\w*Result|Option|Box|Arc|Rc)<)*/;
const isOffered = (item: Item): item is Named => item.type === 'named' && !item.attributes.hidden;

export class Declarations {
  private readonly made = new Map<Target, Declaration>();
  private readonly unfinished: Declared[] = [];
  private readonly impls = new Map<Declared, PlacedImpl[]>();
  private readonly types = new Map<Module, Map<string, Declared | undefined>>();

  constructor(
    private readonly main: Crate,
    crates: Crate[],
    private readonly resolver: Resolver,
    private readonly exported: Set<Target>,
  ) {
    for (const impl of crates
      .flatMap((crate) => crate.impls)
      .filter(({ attributes }) => !attributes.hidden)) {
      // An impl for another crate's type, or for every `T`, tells where the trait can be used.
      const isGeneric = impl.generics.split(/\W+/).includes(mainPath(impl.self));
      const [self, trait] = [isGeneric ? '' : impl.self, impl.trait].map((type) =>
        this.typeNamed(impl.module, mainPath(type)),
      );
      const owner = self?.module.crate === impl.module.crate ? self : trait;
      if (owner && (!trait || exported.has(trait) || trait.module.crate !== impl.module.crate))
        this.impls.set(owner, [...(this.impls.get(owner) ?? []), impl]);
    }
  }

  of(target: Target, declaredWhen = conditionOf(target)): Declaration {
    const known = this.made.get(target);
    if (known) return known;
    const crate =
      target.type === 'module' ? target.crate : (target.type === 'named' ? target : target.by)?.module.crate;
    const declaration = this.describe(target);
    declaration.condition = cfgText(declaredWhen);
    if (crate !== this.main) declaration.package = crate?.folder.name;
    this.made.set(target, declaration);
    if (target.type === 'named' && target.kind !== 'macro') this.unfinished.push(target);
    return declaration;
  }

  private describe(target: Target): Declaration {
    if (target.type === 'named') return describe(target, target.module.crate, this.main);
    return target.type === 'module' ? describeModule(target) : describeUnread(target);
  }

  /** Finishing one reaches further declarations, which join the queue. */
  finishAll(): void {
    for (const item of this.unfinished) {
      const declaration = this.of(item);
      this.link(declaration, item.module);
      const impls = this.impls.get(item) ?? [];
      const members = [...this.ownMembers(item, impls), ...traitMembers(item, impls)];
      if (members.length > 0)
        declaration.members = members.map((member) => ({ ...member, package: declaration.package }));
      const bases = this.basesOf(item, impls).filter((base) => base !== item);
      if (bases.length > 0) declaration.bases = [...new Set(bases)].map((base) => this.of(base));
    }
  }

  private typeNamed(module: Module, path: string): Declared | undefined {
    const known = this.types.get(module) ?? new Map<string, Declared | undefined>();
    this.types.set(module, known);
    if (path && !known.has(path)) {
      const targets = this.resolver.resolve(module, segmentsOf(path)).map(({ target }) => target);
      const types = targets.filter(
        (target): target is Declared =>
          target.type === 'named' &&
          target.visibility === 'pub' &&
          namespaceOf(target) === 'type' &&
          target.kind !== 'variant',
      );
      known.set(path, types.find((type) => this.exported.has(type)) ?? types[0]);
    }
    return known.get(path);
  }

  private link(declaration: Declaration, module: Module, owner?: Declared): void {
    const typesIn = (code: string) =>
      (code.match(typePaths) ?? [])
        .flatMap((path) => this.typeNamed(module, path) ?? [])
        .map((type) => this.of(type));
    const signature = declaration.signatures.join(' ').replace(/#\[.*?\] /g, '');
    const uses = [...new Set(typesIn(signature))].filter((type) => type !== declaration);
    if (uses.length > 0) declaration.uses = uses;
    const returned = signature.includes('->') ? returnType(signature) : undefined;
    const path = returned && mainPath(returned.replace(returnWrapper, ''));
    const type = path === 'Self' ? owner : this.typeNamed(module, path ?? '');
    if (type) declaration.returns = this.of(type);
  }

  /** Fields, variants, a trait's items, and what inherent impls offer. Twins under different cfgs are one. */
  private ownMembers(owner: Declared, impls: PlacedImpl[]): Declaration[] {
    const known = conditionOf(owner);
    const found = [
      ...owner.members
        .filter(isOffered)
        .filter(({ visibility }) => owner.kind !== 'struct' || visibility === 'pub')
        .map((item) => ({ item, impl: undefined })),
      ...impls
        .filter(({ trait }) => !trait)
        .flatMap((impl) =>
          impl.members
            .filter(isOffered)
            .filter(({ visibility }) => visibility === 'pub')
            .map((item) => ({ item, impl })),
        ),
    ];
    const members = new Map<string, { member: Declaration; conditions: Condition[] }>();
    for (const { item, impl } of found) {
      const member = describe(item, owner.module.crate, this.main);
      this.link(member, impl?.module ?? owner.module, owner);
      if (item.kind === 'function') {
        const takesSelf = /\((&('\w+ )?(mut )?)?self\b/.test(member.signatures.join());
        member.kind = impl && !takesSelf && member.returns === this.of(owner) ? 'constructor' : 'method';
      }
      if (impl && isSpecialised(impl))
        member.signatures = [`${oneLineRust(impl.header)} { ${member.signatures.join()} }`];
      const key = member.signatures.join();
      const condition = allOf(
        impl?.module.condition ?? [],
        impl?.attributes.condition || [],
        item.attributes.condition || [],
      );
      const twin = members.get(key) ?? { member, conditions: [] };
      members.set(key, twin);
      twin.conditions.push(condition.filter((test) => !known.includes(test)));
    }
    return [...members.values()].map(({ member, conditions }) => ({
      ...member,
      condition: cfgText(anyOf(conditions, cfgLogic)),
    }));
  }

  /** Where its other methods come from: supertraits, an alias's or value's type, its traits, and `Deref`. */
  private basesOf({ kind, header, module }: Declared, impls: PlacedImpl[]): Declared[] {
    const named = typesInHeader(kind, header).flatMap((type) => this.typeNamed(module, mainPath(type)) ?? []);
    if (kind === 'trait') return named;
    const implemented = impls.flatMap((impl) => {
      const isDeref = /(^|::)Deref$/.test(impl.trait ?? '');
      const type = isDeref ? /Target = (.*)/.exec(implSignature(impl))?.[1] : impl.trait;
      return this.typeNamed(impl.module, mainPath(type)) ?? [];
    });
    return [...named, ...implemented];
  }
}

function typesInHeader(kind: Kind, header: string): string[] {
  const head = () => oneLineRust(header).split(' where ')[0] ?? '';
  if (kind === 'trait') return /^[^<:]*(?:<.*?>)?: (.*)/.exec(head())?.[1]?.split(' + ') ?? [];
  if (kind === 'type') return head().split(' = ').slice(-1);
  return kind === 'variable' ? head().split(': ').slice(1, 2) : [];
}
