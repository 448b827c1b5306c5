import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Found } from '../ecosystem';
import { isFolder } from '../folders';
import { packageInTree } from '../package-in-folder';
import type { Ecosystem } from '../package-source';
import { repositoryUrl } from '../repository-url';
import type { Workspace } from '../workspace';
import { parseAddress } from './address';
import { checkOut } from './checkout';
import { isPublicOnGitHub } from './github';
import { splitTag } from './remote-ref';

/** The package at a git URL. `hints` say which, where the repository holds several. */
export async function gitPackage(
  place: { url: string; ref?: string; folder?: string },
  hints: { ecosystem?: Ecosystem; folder?: string; name?: string },
  workspace: Workspace,
): Promise<Found> {
  const typed = parseAddress(place.url);
  const address = { ...typed, ref: place.ref ?? typed.ref };
  const { url } = address;
  const scope = hints.folder ?? place.folder ?? address.folder;
  const {
    folder: top,
    commit,
    name: ref,
    path,
  } = await checkOut(address, workspace, hints.name ?? (scope && posix.basename(scope)));

  const isFile = path && existsSync(join(top, path)) && !isFolder(join(top, path));
  const page = isFile ? posix.dirname(path) : path;
  const folder =
    page && scope && isFolder(join(top, page, scope)) ? posix.join(page, scope) : (scope ?? page);
  const asked = hints.name ?? splitTag(ref ?? '').name;
  const repositoryName = url.replace(/(\.git)?\/?$/, '').replace(/.*[/:]/, '');
  const names = asked ? [asked, repositoryName] : [repositoryName];
  const own = await packageInTree(top, { ecosystem: hints.ecosystem, folder, names, label: url });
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
