import { SkfError, withoutCredentials } from '@skf/core/errors';
import { withProgress } from '@skf/core/terminal';
import { megabyte } from '@skf/core/text-file';
import { existsSync, mkdirSync, readFileSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { archiveLimits } from '../archive';
import { isInside, realPath } from '../folders';
import { NotCached } from '../registry-errors';
import { cachedAnswer, cachedFolder } from '../source-cache';
import type { Workspace } from '../workspace';
import type { GitAddress } from './address';
import { findRef, isCommit, type RemoteRef } from './remote-ref';
import { GitFailure, runGit } from './run-git';

/** The files of one commit, in the cache. A repository on this machine is read even with `--offline`. */
export async function checkOut(address: GitAddress, workspace: Workspace, packageName?: string) {
  const { url, ref, refAndPath } = address;
  const label = withoutCredentials(url);
  const isLocal = url.startsWith('file:');
  const ask = () => findRef(address, packageName);
  const question = { key: JSON.stringify([label, ref, refAndPath, packageName]), label };
  const found =
    (!isLocal && !isCommit(ref ?? '') && (await cachedAnswer(question, workspace, ask))) || (await ask());
  // A package without a name of its own goes by that of its folder.
  const name = /([\w-][\w.-]*?)(\.git)?\/?$/.exec(url)?.[1] ?? 'repository';
  const entry = await cachedFolder(`${label} ${found.commit}`, workspace, (draft) => {
    if (workspace.offline && !isLocal) throw new NotCached(label);
    return withProgress(`Fetching ${label}`, () => fetchInto(join(draft, name), url, found));
  });
  return {
    ...found,
    folder: realPath(join(entry, name)),
    commit: readFileSync(join(entry, '.commit'), 'utf8'),
  };
}

async function fetchInto(files: string, url: string, { commit, fullName }: RemoteRef): Promise<void> {
  const draft = dirname(files);
  const repository = join(draft, '.repository');
  const git = (...args: string[]) => runGit([`--git-dir=${repository}`, ...args], url, { cwd: draft });
  const fetch = (options: string[], ...refs: string[]) =>
    git('fetch', '--quiet', '--no-tags', '--no-recurse-submodules', ...options, '--', url, ...refs);
  const everything = () => fetch([], '+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*');

  const format = commit.length === 64 ? 'sha256' : 'sha1';
  await git('init', '--quiet', '--bare', '--template=', `--object-format=${format}`);
  if (!fullName && !isCommit(commit)) await everything();
  else {
    await fetch(['--depth=1'], fullName ?? commit).catch((error: unknown) => {
      // Some servers give out neither a commit by its name nor a shallow history.
      if (error instanceof GitFailure && /unadvertised|not our ref|shallow/.test(error.problem))
        return everything();
      throw error;
    });
  }
  const whole = await git('rev-parse', '--verify', '--quiet', `${commit}^{commit}`).catch(() => {
    throw new SkfError(`${url} has no commit ${commit}.`, 'Check the ref, and that it was pushed.');
  });
  const links = checkedLinks(await git('ls-tree', '-r', '-l', '-z', commit), url);

  // These attributes outrank the repository's own, so no filter runs and no line end changes.
  mkdirSync(join(repository, 'info'), { recursive: true });
  writeFileSync(join(repository, 'info/attributes'), '* -filter -text -ident !eol !working-tree-encoding\n');
  mkdirSync(files);
  await git(`--work-tree=${files}`, 'read-tree', '--reset', '-u', '--no-recurse-submodules', commit);
  const stray = links
    .map((link) => join(files, link))
    .filter((link) => !existsSync(link) || !isInside(realPath(files), realPath(link)));
  for (const link of stray) unlinkSync(link);
  writeFileSync(join(draft, '.commit'), whole.trim());
  rmSync(repository, { recursive: true, force: true });
}

/** The symbolic links of a tree that is within the limits. */
function checkedLinks(listing: string, url: string): string[] {
  const entries = [...listing.matchAll(/(\d+) blob \w+ +(\d+)\t([^\0]*)\0/g)];
  const bytes = entries.reduce((sum, [, , size]) => sum + Number(size), 0);
  if (bytes > archiveLimits.bytes || entries.length > archiveLimits.files) {
    throw new SkfError(
      `${url} holds more than the limit of ${archiveLimits.bytes / megabyte} MB or ${archiveLimits.files} files.`,
      "Clone it yourself, and name the package's folder.",
    );
  }
  return entries.filter(([, mode]) => mode === '120000').map(([, , , path = '']) => path);
}
