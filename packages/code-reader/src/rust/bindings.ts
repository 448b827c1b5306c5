// What a name can stand for, and how it was reached.
import { allOf, type Condition } from '../conditions';
import type { Declared, Import, Module } from './crate';

/** A path that leads into the standard library, a crate that is not at hand, or a macro's output. */
export interface Unread {
  type: 'unread';
  path: string[];
  /** The `use` that names it. */
  by?: Import;
  /** Set where it is in another crate. */
  foreign?: boolean;
}
export type Target = Declared | Module | Unread;

/** A target as it is reached by one name. */
export interface Binding {
  target: Target;
  /** Of the `use`s on the way. */
  condition: Condition;
  visibility: 'pub' | 'crate' | 'private';
  hidden: boolean;
  deprecated?: string;
}

/** Types, values and macros may share a name. */
export function namespaceOf(target: Target): string {
  if (target.type !== 'named') return 'type';
  if (target.kind === 'macro') return 'macro';
  return target.kind === 'function' || target.kind === 'variable' ? 'value' : 'type';
}

export function direct(target: Declared | Module): Binding {
  const item = target.type === 'module' ? target.item : target;
  const hidden = !!(item?.attributes.hidden ?? target.attributes.hidden);
  return { target, condition: [], visibility: item?.visibility ?? 'pub', hidden };
}

export const through = ({ attributes, visibility, module, name }: Import, binding: Binding): Binding => ({
  target: binding.target,
  condition: allOf(module.condition, attributes.condition || [], binding.condition),
  visibility: binding.visibility === 'pub' ? visibility : visibility === 'private' ? visibility : 'crate',
  hidden: !!attributes.hidden || (binding.hidden && !(attributes.inline && name !== '*')),
  deprecated: attributes.deprecated ?? binding.deprecated,
});

export const isInside = (module: Module | undefined, outer: Module): boolean =>
  !!module && (module === outer || isInside(module.parent, outer));

const variants = new WeakMap<Declared, Declared[]>();

export function variantsOf(target: Declared): Declared[] {
  const members = target.kind === 'enum' ? target.members.filter((member) => member.type === 'named') : [];
  const known =
    variants.get(target) ??
    members.map((member): Declared => ({ ...member, module: target.module, visibility: 'pub' }));
  variants.set(target, known);
  return known;
}

export const unread = (path: string[], foreign?: boolean): Binding => ({
  target: { type: 'unread', path, foreign },
  condition: [],
  visibility: 'pub',
  hidden: false,
});

/** The gates on the declaration itself. */
export function conditionOf(target: Target): Condition {
  if (target.type === 'unread') return [];
  return target.type === 'module'
    ? target.condition
    : allOf(target.module.condition, target.attributes.condition || []);
}
