import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Found } from '../ecosystem';
import { isFolder } from '../folders';
import { packageInTree } from '../package-in-tree';
import type { Ecosystem } from '../package-source';
import { repositoryUrl } from '../repository-url';
import type { Workspace } from '../workspace';
import { parseAddress } from './address';
import { checkOut } from './checkout';
import { isPublicOnGitHub } from './github';
import { splitTag } from './remote-ref';
import { GitFailure } from './run-git';

/** The package at a git URL. `hints` say which, where the repository holds several. */
export async function gitPackage(
  place: { url: string; ref?: string; folder?: string },
  hints: { ecosystem?: Ecosystem; folder?: string; name?: string },
  workspace: Workspace,
): Promise<Found> {
  const typed = parseAddress(place.url);
  const address = { ...typed, ref: place.ref ?? typed.ref };
  const { url } = address;
  const named = hints.folder ?? place.folder ?? address.folder;
  const packageName = hints.name ?? (named && posix.basename(named));
  const checkout = await checkOut(address, workspace, packageName).catch((error: unknown) => {
    // npm's lockfile spells every GitHub dependency with ssh, which not everyone has set up.
    const overHttps = hints.name && url.startsWith('ssh://git@github.com/') && repositoryUrl(url);
    if (!overHttps || !(error instanceof GitFailure)) throw error;
    return checkOut({ ...address, url: overHttps }, workspace, packageName);
  });
  const { folder: top, commit, name: ref, path } = checkout;
  const isFile = path && existsSync(join(top, path)) && !isFolder(join(top, path));
  const own = await packageInTree({
    top,
    label: url,
    folder: place.folder ?? address.folder ?? (isFile ? posix.dirname(path) : path),
    scope: hints.folder,
    asked: hints.name ?? splitTag(ref ?? '').name,
    ecosystem: hints.ecosystem,
  });
  const repository = repositoryUrl(url);
  return {
    ...own,
    origin: 'git',
    repository: repository ?? own.repository,
    commit,
    checkout: { folder: top, url, commit, ref },
    // The name of a workspace's dependency stays here, wherever it comes from.
    isPublic: !hints.name && (await isPublicOnGitHub(repository, workspace)),
    notes: [],
  };
}
