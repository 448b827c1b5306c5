import type { Pin } from '../ecosystem';
import { integrityOf } from '../integrity';
import { pinOfSpec } from './manifest';

interface LockEntry {
  name: string;
  version?: string;
  /** A tarball's URL, a git URL with its commit, or a path from the lockfile's folder. */
  resolved?: string;
  integrity?: string;
  dependency: Pin['dependency'];
}

/** One package of any npm lockfile, with the source recorded for it. */
export function lockedPin(
  { name, version, resolved, dependency, ...entry }: LockEntry,
  lockFolder: string,
): Pin {
  // Yarn 1 ends a tarball's address with its SHA-1.
  const integrity = entry.integrity ?? integrityOf('sha1', /#([\da-f]{40})$/.exec(resolved ?? '')?.[1]);
  const { place } = pinOfSpec(name, resolved ?? '', lockFolder);
  if (place.kind === 'registry') return { name, version, dependency, place: { ...place, integrity } };
  if (place.kind !== 'archive') return { name, version, dependency, place };
  const { url } = place;
  // GitHub makes these archives anew on request, so the commit is the better record.
  const [, repository, commit] = /^https:\/\/codeload\.github\.com\/(.+)\/tar\.gz\/(\w+)$/.exec(url) ?? [];
  if (repository)
    return { name, version, dependency, place: { kind: 'git', url: `github:${repository}`, ref: commit } };
  const at = url
    .replace(/%2f/i, '/')
    .search(new RegExp(`/(download/)?${name.replaceAll('.', '\\.')}/(-|${version})/`));
  const index = at > 0 && /^https?:/.test(url) ? url.slice(0, at + 1) : undefined;
  return {
    name,
    version,
    dependency,
    place: { kind: index ? 'registry' : 'archive', index, url, integrity },
  };
}
