import { canRead } from '@skf/code-reader/matching/read-source';
import { SkfError } from '@skf/core/errors';
import { megabyte } from '@skf/core/text-file';
import { sizeLimit, type FileVersion } from './git/files';
import type { Git } from './git/git';
import { inAnyScope, matchInto, openFiles, orLeaveOut, type Group, type Matches } from './match-files';
import { outlineOf, type Outline } from './outline';

/** One side of a change, and what to count in it. */
export interface TallyJob {
  git: Git;
  versions: FileVersion[];
  /** The paths in which git counted lines. */
  textFiles: Set<string>;
  groups: Group[];
}

export interface Tally {
  matches: Matches;
  outlines: Map<string, Outline>;
  /** Files in some scope that were scanned as text, because they do not parse. */
  unparsed: string[];
  /** The first source file in some scope that gave no text. */
  unread?: string;
}

export async function tally(job: TallyJob): Promise<Tally> {
  const matches: Matches = new Map();
  const adders = await Promise.all(
    job.groups.map(({ directions, workspace }) => matchInto(matches, directions, workspace)),
  );
  const isInScope = inAnyScope(job.groups);
  const refuse = ({ path }: FileVersion) => {
    if (!(canRead(path) || job.textFiles.has(path)) || !isInScope(path)) return;
    throw new SkfError(
      `${path} is larger than the limit of ${sizeLimit / megabyte} MB, so it cannot be checked.`,
      `Split it. ${orLeaveOut}`,
    );
  };
  const outlines = new Map<string, Outline>();
  const unparsed: string[] = [];
  for await (const file of openFiles(job.git, job.versions, refuse)) {
    for (const add of adders) add(file);
    outlines.set(file.path, outlineOf(file));
    if (file.source?.unparsed && isInScope(file.path)) unparsed.push(file.path);
  }
  const unread = job.versions.find(({ path }) => canRead(path) && !outlines.has(path) && isInScope(path));
  return { matches, outlines, unparsed, unread: unread?.path };
}
