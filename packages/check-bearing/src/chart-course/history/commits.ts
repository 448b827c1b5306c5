import type { Snapshot } from '../../change';
import { changedFiles, type ChangedFile } from '../../git/changed-files';
import { isRegular } from '../../git/files';
import type { Git } from '../../git/git';

/** One step along the first parents, so that a merge is the whole of what it brought in. */
export interface Commit {
  /** Absent for what is not committed yet. */
  id?: string;
  parent: string;
  /** YYYY-MM-DD. */
  date?: string;
  subject: string;
  files: ChangedFile[];
}

export const versionsIn = (files: ChangedFile[]) =>
  files.flatMap(({ base, head }) => [base ?? [], head ?? []].flat());

export const committed = (commits: Commit[]) => commits.filter(({ id }) => id);

export const shortId = ({ id }: Pick<Commit, 'id'>) => id?.slice(0, 7) ?? 'now';

/**
 * The last commits that lead to a tree, oldest first. The first commit of a history, or of a shallow clone,
 * changed nothing that can be known, and is left out.
 */
export async function commitsUpTo({ git, commit, ignores }: Snapshot, count: number): Promise<Commit[]> {
  const [log, uncommitted] = await Promise.all([
    git.run([
      ...['log', '--first-parent', '-m', `--max-count=${count}`, '--no-show-signature', '--no-color'],
      ...['--raw', '--no-renames', '--no-abbrev', '--relative', '-z', '--format=%H %cs %P%x00%s'],
      ...[commit ?? 'HEAD', '--'],
    ]),
    commit ? [] : changedFiles(git, 'HEAD'),
  ]);
  const commits = [{ parent: 'HEAD', subject: 'Uncommitted changes', files: uncommitted }, ...parseLog(log)];
  const known = commits.filter(({ parent }) => parent);
  const missing = await missingBlobs(
    git,
    known.flatMap(({ files }) => files.filter(({ path }) => !ignores(path))),
  );
  const isReadable = ({ path, base, head }: ChangedFile) =>
    !ignores(path) && !missing.has(base?.blob) && !missing.has(head?.blob);
  return known
    .map((step): Commit => ({ ...step, files: step.files.filter(isReadable) }))
    .filter(({ id, files }) => id || files.length > 0)
    .reverse();
}

/** A clone that was filtered by size lacks some old files, which is no reason to give up on the rest. */
async function missingBlobs(git: Git, files: ChangedFile[]): Promise<Set<string | undefined>> {
  const blobs = new Set(versionsIn(files).flatMap(({ blob }) => (blob ? `${blob}\n` : [])));
  const answers =
    blobs.size > 0 ? await git.run(['cat-file', '--batch-check=%(objectname)'], [...blobs].join('')) : '';
  return new Set(answers.match(/^\w+(?= missing$)/gm));
}

function parseLog(log: string): Commit[] {
  const commits: Commit[] = [];
  const fields = log.split('\0');
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const record = (fields[index] ?? '').trim();
    const text = fields[index + 1] ?? '';
    if (record.startsWith(':')) {
      const [baseMode = '', headMode = '', baseBlob, headBlob] = record.slice(1).split(' ');
      const version = (mode: string, blob?: string) => (isRegular(mode) ? { path: text, blob } : undefined);
      commits
        .at(-1)
        ?.files.push({ path: text, base: version(baseMode, baseBlob), head: version(headMode, headBlob) });
    } else {
      const [id, date, parent = ''] = record.split(' ');
      commits.push({ id, date, parent, subject: text, files: [] });
    }
  }
  return commits;
}
