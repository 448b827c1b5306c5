import { declaredIn, siblingPackage } from '../declared';
import { isOwnCode, type EcosystemRules, type Found, type Pin } from '../ecosystem';
import type { Workspace } from '../workspace';
import { pathAliases } from './path-aliases';

const typesNameOf = (name: string) => `@types/${name.replace(/^@(.*)\//, '$1__')}`;

export async function* npmDependency(
  rules: EcosystemRules,
  name: string,
  parent: Found,
  workspace: Workspace,
): AsyncIterable<Pin | undefined> {
  const isOwn = isOwnCode(parent);
  const aliased = isOwn ? (await pathAliases(workspace)).find(({ alias }) => alias === name) : undefined;
  yield aliased && { name, place: { kind: 'folder', path: aliased.folder } };
  if (!rules.isName(name)) return;
  const required = parent.requirements.find(
    (one) => one.name === name && (isOwn || one.use !== 'development'),
  );
  const isItsTypes = [parent.name, parent.pin?.name ?? ''].some((own) => name === typesNameOf(own));
  if (isItsTypes && !required && !isOwn) return yield* typesOf(rules, name, parent, workspace);

  if (isOwn || parent.origin === 'installed') yield await rules.installed(name, parent.folder, workspace);
  if (isOwn) {
    const declared = (await declaredIn(parent.folder, rules, workspace)).get(name);
    yield await siblingPackage(name, rules, workspace);
    yield (await rules.lock(parent.folder, workspace))?.(declared ?? name);
    return yield declared?.pin;
  }
  yield parent.pin?.dependency?.(name);
  // A peer, and the types of a dependency, come from whoever installs the package.
  if (required ? required.use === 'peer' : name.startsWith('@types/')) {
    const used = await usedInWorkspace(rules, name, workspace);
    if (!required || (used?.version && (await rules.matches(used.version, required.range)))) yield used;
  }
  yield required?.pin;
}

async function usedInWorkspace(rules: EcosystemRules, name: string, workspace: Workspace) {
  for (const folder of workspace.dependents) {
    const declared = (await declaredIn(folder, rules, workspace)).get(name);
    const installed = await rules.installed(name, folder, workspace);
    const pin = installed ?? (declared && (await rules.lock(folder, workspace))?.(declared));
    if (pin) return pin;
  }
  return undefined;
}

/** The workspace's own choice of types, or else those of the package's major version, nearest its minor. */
async function* typesOf(rules: EcosystemRules, name: string, parent: Found, workspace: Workspace) {
  const [major, minor = 0] = parent.version?.split('.') ?? [];
  const isUsedHere = parent.origin === 'installed' || parent.pin?.dependency;
  const used = await usedInWorkspace(rules, name, workspace);
  if (isUsedHere || used?.version?.startsWith(`${major}.`)) yield used;
  if (parent.origin === 'installed') yield await rules.installed(name, parent.folder, workspace);
  if (major === undefined) return;
  const { publishedTypes } = await import('./registry');
  // An alias is the workspace's own word, and may be the name of an unrelated package.
  const published = typesNameOf(parent.pin?.name ?? parent.name);
  yield await publishedTypes(published, [`>=${major}.0.0 <=${major}.${minor}`, major], parent, workspace);
}
