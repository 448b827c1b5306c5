import { SkfError } from '@skf/core/errors';
import type { Git } from './git';

/** The commit that each name stands for. Names travel on stdin, where none can be taken for an option. */
export async function findCommits(git: Git, names: string[]): Promise<(string | undefined)[]> {
  const questions = names.map((name) => `${name.replace(/[\r\n\0]/g, ' ')}^{commit}\n`);
  const answers = (await git.run(['cat-file', '--batch-check'], questions.join(''))).split('\n');
  return names.map((_, index) => /^([\da-f]+) commit \d+$/.exec(answers[index] ?? '')?.[1]);
}

/** A CI checkout has no local branches, so origin's serves. */
export const spellingsOf = (ref: string) => [ref, `origin/${ref}`];

/** The first of these refs that exists, here or at origin. */
export async function firstKnown(git: Git, refs: string[]): Promise<string | undefined> {
  const commits = refs.length > 0 ? await findCommits(git, refs.flatMap(spellingsOf)) : [];
  return refs.find((_, index) => commits[2 * index] ?? commits[2 * index + 1]);
}

export async function commitOf(git: Git, ref: string): Promise<string> {
  const [local, remote] = await findCommits(git, spellingsOf(ref));
  return local ?? remote ?? Promise.reject(await unknownRef(git, ref));
}

export const isShallow = async (git: Git) =>
  (await git.run(['rev-parse', '--is-shallow-repository'])).startsWith('true');

export const fetchHistory = `git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*"`;

export async function unknownRef(git: Git, ref: string): Promise<SkfError> {
  if (ref === 'HEAD')
    return new SkfError('The repository has no commit yet.', 'Commit once, then run the command again.');
  return new SkfError(
    `git knows no branch, tag or commit "${ref}".`,
    (await isShallow(git))
      ? `This is a shallow clone. Fetch the rest: ${fetchHistory}`
      : 'Check the spelling or fetch it. The base comes from --base, NX_BASE, or defaultBase in nx.json.',
  );
}

export async function mergeBase(
  git: Git,
  base: { name: string; commit: string },
  head: string,
): Promise<string> {
  const shared = base.commit === head ? head : (await git.run(['merge-base', base.commit, head])).trim();
  if (shared) return shared;
  throw (await isShallow(git))
    ? new SkfError(
        `This shallow clone lacks the commit where the change left ${base.name}.`,
        `Fetch it: ${fetchHistory}`,
      )
    : new SkfError(`The change shares no history with ${base.name}.`, 'Name another base with --base.');
}

export const countCommits = async (git: Git, base: string, head: string) =>
  Number(await git.run(['rev-list', '--count', `${base}..${head}`]));

/** The first line of each commit's message, newest first. */
export async function commitSubjects(git: Git, base: string, head: string): Promise<string[]> {
  if (base === head) return [];
  const log = await git.run(['log', '--no-show-signature', '--format=%s', `${base}..${head}`, '--']);
  return log.split('\n').slice(0, -1);
}
