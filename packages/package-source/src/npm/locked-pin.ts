import type { Pin, Place } from '../ecosystem';
import { integrityOf } from '../integrity';
import { pinOfSpec } from './manifest';

interface LockEntry extends Omit<Pin, 'place'> {
  /** A tarball's URL, a git URL with its commit, or a path from the lockfile's folder. */
  resolved?: string;
  integrity?: string;
}

/** One package of any npm lockfile, with the source recorded for it. */
export function lockedPin({ resolved = '', integrity, ...pin }: LockEntry, lockFolder: string): Pin {
  // Yarn 1 ends a tarball's address with its SHA-1.
  const checksum = integrity ?? integrityOf('sha1', /#([\da-f]{40})$/.exec(resolved)?.[1]);
  const { place } = pinOfSpec(pin.name, resolved, lockFolder);
  if (place.kind === 'archive') return { ...pin, place: placeOfTarball(pin, place.url, checksum) };
  return { ...pin, place: place.kind === 'registry' ? { ...place, integrity: checksum } : place };
}

function placeOfTarball({ name, version }: LockEntry, url: string, integrity: string | undefined): Place {
  // GitHub makes these archives anew on request, so the commit is the better record.
  const [, repository, commit] = /^https:\/\/codeload\.github\.com\/(.+)\/tar\.gz\/(\w+)$/.exec(url) ?? [];
  if (repository) return { kind: 'git', url: `github:${repository}`, ref: commit };
  // A registry's tarball is at NAME/-/FILE or, on GitHub Packages, at download/NAME/VERSION/HASH.
  const plain = url.replace(/%2f/i, '/');
  const at = Math.max(plain.indexOf(`/${name}/-/`), plain.indexOf(`/download/${name}/`));
  // Without a version, a registry would give its newest.
  if (!version || at < 0 || !/^https?:/.test(url)) return { kind: 'archive', url, integrity };
  return { kind: 'registry', index: url.slice(0, at + 1), url, integrity };
}
