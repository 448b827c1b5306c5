import { SkfError } from '@skf/core/errors';
import { isAbsolute } from 'node:path';
import { isOwnCode, type EcosystemRules, type Found, type Pin } from './ecosystem';
import { isInside, realPath, relativePath } from './folders';
import { obtain } from './obtain';
import { packagesBelow } from './package-in-tree';
import type { PackageSource } from './package-source';
import { NotCached } from './registry-errors';
import { lineLink, withoutSecrets } from './repository-url';
import { projectAt, type Workspace } from './workspace';

/** A found package as the rest of skf sees it. Its dependencies, at any depth, add to the same `notes`. */
export function sourceOf(
  found: Found,
  workspace: Workspace,
  target?: string,
  notes = found.notes,
): PackageSource {
  const { name, origin, root, importNames, version, description, license, homepage, checkout, rules } = found;
  const { repository, commit, integrity, isPublic, readme, pinned, usedBy } = found;
  const dependencies = new Map<string, Promise<PackageSource | undefined>>();
  const openDependency = async (wanted: string) => {
    try {
      const next = rules && (await findDependency(wanted, found, rules, workspace));
      return next && sourceOf(next, workspace, undefined, notes);
    } catch (error) {
      if (!(error instanceof SkfError)) throw error;
      const cause =
        error instanceof NotCached ? 'it is neither installed nor cached.' : error.message.split('\n')[0];
      notes.push(`${wanted} could not be read for ${name}: ${cause}`);
      return undefined;
    }
  };
  const needed = found.requirements.filter(
    ({ use, isOptional }) => use === 'runtime' || (use === 'peer' && !isOptional),
  );
  return {
    ...{ name, origin, root, importNames, version, description, license, homepage },
    ...{ repository, commit, integrity, isPublic, readme, pinned, usedBy, notes },
    ecosystem: rules?.ecosystem,
    target: target ?? targetOf(found, workspace),
    linkTo: checkout && lineLink(checkout.url, checkout.commit, relativePath(checkout.folder, root)),
    dependencies: [...new Map(needed.map((required) => [required.name, required])).values()].map(
      ({ name, range, use }) => ({
        name,
        range: withoutSecrets(range),
        ...(use === 'peer' && { peer: true }),
      }),
    ),
    dependency(wanted) {
      const source = dependencies.get(wanted) ?? openDependency(wanted);
      dependencies.set(wanted, source);
      return source;
    },
  };
}

function targetOf({ origin, folder, checkout, rules, name }: Found, workspace: Workspace): string {
  if (checkout) {
    const path = relativePath(checkout.folder, folder);
    const fragment = [checkout.ref, path && `path:${path}`].filter(Boolean).join('&');
    return withoutSecrets(checkout.url) + (fragment && `#${fragment}`);
  }
  if (origin === 'installed' || origin === 'registry') return `${rules?.ecosystem}:${name}`;
  const path = relativePath(workspace.root, folder);
  return projectAt(folder, workspace) ?? (isInside(workspace.root, folder) ? `./${path}` : path);
}

/** In a monorepo, a package is built against its siblings at the same commit. */
async function siblingInCheckout(name: string, parent: Found, rules: EcosystemRules, workspace: Workspace) {
  const { origin, isPublic, repository, commit, checkout, requirements } = parent;
  const isCalled = (wanted: string) => (one: { name: string }) =>
    rules.normalName(one.name) === rules.normalName(wanted);
  const required = requirements.find(isCalled(name));
  if (!checkout || !required) return undefined;
  const siblings = workspace.once(`packages in ${checkout.folder}`, () =>
    packagesBelow(checkout.folder, rules.ecosystem),
  );
  const sibling = (await siblings).find(isCalled(required.pin.name));
  return sibling && { ...sibling, origin, isPublic, repository, commit, checkout, notes: [] };
}

async function findDependency(name: string, parent: Found, rules: EcosystemRules, workspace: Workspace) {
  const sibling = await siblingInCheckout(name, parent, rules, workspace);
  if (sibling) return sibling;
  const fetching = { ...workspace, keepsAnswers: true };
  for await (const pin of rules.dependency(name, parent, fetching)) {
    const found = pin && !leadsOutside(pin, parent) && (await obtain(pin, rules, fetching));
    if (found) return { ...found, name: rules.knownAs(name, found.name) };
  }
  return undefined;
}

/** A stranger's manifest may not point skf at other files on this machine. */
function leadsOutside(pin: Pin, parent: Found): boolean {
  if (isOwnCode(parent)) return false;
  if (!parent.requirements.some((required) => required.pin === pin)) return false;
  const { place } = pin;
  if (place.kind === 'sibling') return true;
  if ('path' in place) return !isInside(parent.checkout?.folder ?? parent.folder, realPath(place.path));
  const address = place.kind === 'registry' ? (place.index ?? '') : place.url;
  return isAbsolute(address) || /^(\w+\+)?file:/i.test(address);
}
