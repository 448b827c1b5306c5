import { siblingPackage } from '../declared';
import { isOwnCode, type EcosystemRules, type Found, type Pin } from '../ecosystem';
import type { Workspace } from '../workspace';
import { installedDistribution, providerOf, sitePackages } from './environment';
import { isNamedLike } from './import-names';
import { normalName } from './requirement';

/** `name` is a distribution's or a module's. Only what the package declares is ever fetched. */
export async function* pythonDependency(
  rules: EcosystemRules,
  name: string,
  parent: Found,
  workspace: Workspace,
): AsyncIterable<Pin | undefined> {
  const isOwn = isOwnCode(parent);
  const declared = [
    ...((isOwn && (await rules.requirements(parent.folder, workspace))) || []),
    ...parent.requirements,
  ];
  const required =
    declared.find((one) => normalName(one.name) === normalName(name)) ??
    declared.find((one) => isNamedLike(one.name, name));
  if (isOwn) yield await siblingPackage(required?.name ?? name, rules, workspace);
  if (isOwn || parent.origin === 'installed') {
    const sites = [parent.root, ...(isOwn ? sitePackages(parent.folder, workspace) : [])];
    yield installedDistribution(required?.name ?? name, sites) ?? providerOf(name, sites);
  }
  if (!required) return;
  yield isOwn
    ? (await rules.lock(parent.folder, workspace))?.(required)
    : parent.pin?.dependency?.(required.name);
  yield required.pin;
}
