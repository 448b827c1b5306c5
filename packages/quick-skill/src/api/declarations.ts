import type { ApiModule, Declaration, Export } from '@skf/code-reader/api';

export const isCallable = ({ kind }: Declaration) => kind === 'call' || kind === 'constructor';

export const deprecationOf = ({ deprecated, declaration }: Export) => deprecated ?? declaration.deprecated;

export const conditionOf = ({ condition, declaration }: Export) =>
  condition && declaration.condition
    ? `all(${condition}, ${declaration.condition})`
    : (condition ?? declaration.condition);

/** A declaration and all that it inherits from, nearest first. */
export function lineage(declaration: Declaration): Declaration[] {
  const found = new Set([declaration]);
  for (const { bases = [] } of found) bases.forEach((base) => found.add(base));
  return [...found];
}

/** Own and inherited members. One that is overridden does not appear. */
export function allMembers(declaration: Declaration): Declaration[] {
  const [type, ...others] = declaration.bases ?? [];
  if (!type || others.length > 0 || declaration.members) return gatheredMembers(declaration);
  // Thousands of icons may each be a constant of one large type.
  const members = membersOfType.get(type) ?? gatheredMembers(type);
  membersOfType.set(type, members);
  return members;
}

const membersOfType = new WeakMap<Declaration, Declaration[]>();

function gatheredMembers(declaration: Declaration): Declaration[] {
  const seen = new Set<string>();
  return lineage(declaration).flatMap(({ members = [] }) => {
    const fresh = members.filter(({ name }) => !seen.has(name));
    fresh.forEach(({ name }) => seen.add(name));
    return fresh;
  });
}

/** What code calls an export. A default export with no name, or a minifier's, is called after its module. */
export function nameInCode({ name, declaration }: Export, module: string): string {
  if (name !== 'default') return name;
  if (/^(?!_?default$|exports$)[a-z][\w$]{2,}$/i.test(declaration.name)) return declaration.name;
  const words = (
    module
      .replace(/\.\w*js$/, '')
      .split('/')
      .at(-1) ?? ''
  ).replace(/[^a-z\d]+(.?)/gi, (_, first: string) => first.toUpperCase());
  return words.replace(/^(?![a-z])/i, '_');
}

/** The signatures as a user meets them: under the exported name, where that is not the declared one. */
export function signaturesAs(name: string, { name: declared, signatures }: Declaration): string[] {
  if (name === declared || name === 'default' || !/^[\w$]+$/.test(declared)) return signatures;
  const declaredName = new RegExp(`(?<![\\w$])${declared.replaceAll('$', '\\$')}(?![\\w$])`);
  return signatures.map((signature) => signature.replace(declaredName, () => name));
}

/** How far the types of another package are followed through signatures. Their bases always are. */
const foreignDepth = 3;

/**
 * The declarations that these ones lead to and that are not yet in `known`, which gains them: what
 * is inherited, returned or named in a signature.
 */
export function reachableFrom(start: Declaration[], known: Set<Declaration>): Declaration[] {
  const queue = start.map((declaration) => ({ declaration, depth: 0 }));
  const visit = (declaration: Declaration, depth: number) => {
    if (known.has(declaration)) return;
    known.add(declaration);
    queue.push({ declaration, depth });
  };
  for (const { declaration, depth } of queue) {
    declaration.exports?.forEach((inner) => visit(inner.declaration, depth));
    for (const { bases, returns, uses } of [declaration, ...(declaration.members ?? [])]) {
      bases?.forEach((base) => visit(base, depth));
      for (const type of returns ? [returns, ...(uses ?? [])] : (uses ?? [])) {
        if (!type.package) visit(type, 0);
        else if (depth < foreignDepth) visit(type, depth + 1);
      }
    }
  }
  return queue.slice(start.length).map(({ declaration }) => declaration);
}

export const exportedDeclarations = (modules: ApiModule[]) =>
  new Set(modules.flatMap(({ exports }) => exports.map(({ declaration }) => declaration)));

export const byName = (a: { name: string }, b: { name: string }) => {
  const [left, right] = [a.name.toLowerCase(), b.name.toLowerCase()];
  return left < right ? -1 : left > right ? 1 : 0;
};
