// What `impl` blocks say of a type.
import type { Declaration } from '../api';
import { allOf } from '../conditions';
import { conditionOf } from './bindings';
import type { Declared, PlacedImpl } from './crate';
import { cfgText } from './describe';
import type { Impl } from './items';
import { oneLineRust } from './signature';

/** `a::B` of `&mut a::B<C>`. */
export const mainPath = (type = '') =>
  /^(?:&(?:'\w+ )?|mut |dyn |impl )*((?:::)?(?:\w+::)*\w+)/.exec(oneLineRust(type))?.[1] ?? '';

/** One member for each trait and gate, with a signature for each impl. */
export function traitMembers(owner: Declared, impls: PlacedImpl[]): Declaration[] {
  const members = new Map<string, Declaration>();
  for (const impl of impls.filter(({ trait }) => trait)) {
    const name = mainPath(impl.trait).split('::').at(-1) ?? '';
    const gates = allOf(impl.module.condition, impl.attributes.condition || []);
    const condition = cfgText(gates.filter((test) => !conditionOf(owner).includes(test)));
    const member = members.get(`${name} ${condition}`) ?? {
      name,
      kind: 'trait',
      signatures: [],
      file: impl.file,
      line: impl.line,
      condition,
    };
    members.set(`${name} ${condition}`, member);
    member.signatures.push(implSignature(impl));
  }
  return [...members]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, member]) => ({ ...member, signatures: [...new Set(member.signatures)].sort() }));
}

/** `impl Date<Utc>` gives its methods to only some dates, so they must say which. */
export function isSpecialised({ self, generics }: Impl): boolean {
  const parameters = generics.split(/\W+/);
  const given = /<(.*)>/.exec(oneLineRust(self))?.[1]?.split(', ') ?? [];
  return given.some((type) => type[0] !== "'" && !parameters.includes(type));
}

export function implSignature({ header, members }: Impl): string {
  const types = members.flatMap((member) =>
    member.type === 'named' && member.kind === 'type' ? `${oneLineRust(member.header)};` : [],
  );
  return oneLineRust(header) + (types.length > 0 ? ` { ${types.sort().join(' ')} }` : '');
}
