import { once } from '@skf/core/once';
import { configFile } from '@skf/core/config';
import { changedFiles, type ChangedFile } from './git/changed-files';
import { filesAt, textsOf, versionAt, type FileVersion } from './git/files';
import type { Git } from './git/git';
import { commitOf } from './git/refs';
import { neverMatched, skillsFolderIn } from './never-matched';
import { readWorkspace, shapesWorkspace } from './workspace/read-workspace';
import type { Workspace } from './workspace/workspace';

export type Side = 'base' | 'head';

/** One tree. Its files and projects are read only when something asks, so that cost follows the change. */
export interface Snapshot {
  git: Git;
  /** Undefined for the working tree. */
  commit?: string;
  files(): Promise<FileVersion[]>;
  workspace(): Promise<Workspace>;
  ignores(path: string): boolean;
}

export interface Change {
  git: Git;
  base: Snapshot & { commit: string };
  head: Snapshot;
  files: ChangedFile[];
}

/** `ownFiles` are never matched: the compass and the report folder, where they are not in their usual places. */
export async function readChange(
  git: Git,
  base: string,
  head?: string,
  ownFiles: string[] | Promise<string[]> = [],
): Promise<Change> {
  const [own, files, configs] = await Promise.all([
    ownFiles,
    changedFiles(git, base, head),
    textsOf(git, [versionAt(base, configFile), versionAt(head, configFile)]),
  ]);
  return changeOf(git, base, head, files, ignoring(configs, own));
}

function ignoring([baseConfig, headConfig]: (string | undefined)[], ownFiles: string[]) {
  const skillsFolders = [skillsFolderIn(headConfig)];
  try {
    skillsFolders.push(skillsFolderIn(baseConfig));
  } catch {
    // The change that repairs a broken config must be able to pass.
  }
  return neverMatched(skillsFolders, ownFiles);
}

function changeOf(
  git: Git,
  base: string,
  head: string | undefined,
  files: ChangedFile[],
  ignores: Snapshot['ignores'],
): Change {
  const baseFiles = once(() => filesAt(git, base));
  const baseWorkspace = once(async () => readWorkspace(git, await baseFiles()));
  const headFiles = once(async () => {
    const gone = new Set(files.map(({ base }) => base?.path));
    return [
      ...(await baseFiles()).filter(({ path }) => !gone.has(path)),
      ...files.flatMap(({ head }) => head ?? []),
    ];
  });
  const isReshaped = files.some(
    ({ path, base }) => shapesWorkspace(path) || shapesWorkspace(base?.path ?? ''),
  );
  const headWorkspace = isReshaped ? once(async () => readWorkspace(git, await headFiles())) : baseWorkspace;
  return {
    git,
    files,
    base: { git, commit: base, files: baseFiles, workspace: baseWorkspace, ignores },
    head: { git, commit: head, files: headFiles, workspace: headWorkspace, ignores },
  };
}

/** A commit, or without one the working tree. */
export async function readSnapshot(git: Git, commit?: string, ownFiles?: string[]): Promise<Snapshot> {
  return (await readChange(git, commit ?? (await commitOf(git, 'HEAD')), commit, ownFiles)).head;
}

export const versionsOf = ({ files }: Change, side: Side) => files.flatMap((file) => file[side] ?? []);
