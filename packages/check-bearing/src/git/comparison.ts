import { SkfError } from '@skf/core/errors';
import { defaultBaseOf, usualTrunks } from './default-base';
import type { Git } from './git';
import type { PullRequest } from './pull-request';
import {
  commitOf,
  countCommits,
  fetchHistory,
  findCommits,
  isShallow,
  mergeBase,
  spellingsOf,
  unknownRef,
} from './refs';

export interface Wanted {
  target?: string;
  base?: string;
  head?: string;
  since?: string;
}

/** The two trees of a change. */
export interface Comparison {
  base: string;
  /** Undefined for the working tree. */
  head?: string;
  /** The change's last commit, which for the working tree is HEAD. */
  tip: string;
  label: string;
  baseName: string;
  pullRequest?: PullRequest;
  /** How the base was chosen, where that may surprise. */
  note?: string;
}

export const inCi = () => !['', 'false', '0'].includes(process.env['CI'] ?? '');

/** `configured` is the defaultBase of the working tree's nx.json. */
export async function compare(git: Git, wanted: Wanted, configured?: string): Promise<Comparison> {
  const { target, since } = wanted;
  refuseMixed(wanted);
  const head = wanted.head || process.env['NX_HEAD'] || undefined;
  const base = wanted.base || process.env['NX_BASE'] || undefined;
  if (since) return between(git, [since], 'HEAD', `since ${since}`);
  if (target === 'HEAD') {
    const tip = await commitOf(git, 'HEAD');
    return { base: tip, tip, label: 'HEAD', baseName: 'HEAD' };
  }
  if (target) {
    const { isPullRequest, fetchPullRequest } = await import('./pull-request');
    if (isPullRequest(target)) {
      const { name = 'main' } = await defaultBaseOf(git, configured);
      const fetched = await fetchPullRequest(git, target, wanted.base, name);
      const isGuess = !wanted.base && !fetched.pullRequest.baseName;
      const note = isGuess
        ? 'gh could not name the base of this pull request, so the default base was used.'
        : undefined;
      return { ...fetched, tip: fetched.head, label: `#${fetched.pullRequest.number}`, note };
    }
  }
  if (base) return between(git, [base], target || head);
  const { name, note } = await defaultBaseOf(git, configured);
  if (target) return { ...(await between(git, await closestBase(git, target, name), target)), note };
  const comparison = { ...(await between(git, defaultBases(name), head)), note };
  return inCi() && comparison.base === comparison.tip ? lastCommit(git, comparison) : comparison;
}

function refuseMixed({ target, since, base, head }: Wanted): void {
  const [first, second] = [
    since && '--since',
    target && `The target "${target}"`,
    (since || target) && head && '--head',
    (since || target === 'HEAD') && base && '--base',
  ].filter(Boolean);
  if (second)
    throw new SkfError(
      `${first} and ${second.replace('The', 'the')} each say what to compare.`,
      'Give one of them.',
    );
}

const defaultBases = (configured?: string) => (configured ? [configured] : usualTrunks);

/** From where the head left the first of these bases that exists. */
async function between(
  git: Git,
  bases: string[],
  head: string | undefined,
  label = head,
): Promise<Comparison> {
  const names = bases.flatMap(spellingsOf);
  const [local, remote, ...commits] = await findCommits(git, [...spellingsOf(head ?? 'HEAD'), ...names]);
  const tip = local ?? remote;
  if (!tip) throw await unknownRef(git, head ?? 'HEAD');
  const commit = commits.find(Boolean);
  if (!commit) throw await unknownRef(git, bases[0] ?? '');
  const name = names[commits.indexOf(commit)] ?? '';
  const base = await mergeBase(git, { name, commit }, tip);
  return { base, head: head && tip, tip, label: label ?? 'working tree', baseName: name };
}

/** Of the default base, main and develop, the one that the branch is fewest commits ahead of. */
async function closestBase(git: Git, branch: string, defaultBase?: string): Promise<string[]> {
  const tip = await commitOf(git, branch);
  const others = [...new Set([...defaultBases(defaultBase), 'main', 'develop'])].filter(
    (name) => name !== branch,
  );
  const commits = await findCommits(git, others.flatMap(spellingsOf));
  const distances = await Promise.all(
    others.map(async (name, index) => {
      const commit = commits[2 * index] ?? commits[2 * index + 1];
      return commit ? [{ name, ahead: await countCommits(git, commit, tip) }] : [];
    }),
  );
  const [closest] = distances.flat().sort((a, b) => a.ahead - b.ahead);
  return closest ? [closest.name] : defaultBases(defaultBase);
}

/** On a push to the base branch the merge base is the head itself, which would pass anything. */
async function lastCommit(git: Git, comparison: Comparison): Promise<Comparison> {
  const [parent] = await findCommits(git, [`${comparison.tip}^`]);
  if (!parent && (await isShallow(git)))
    throw new SkfError(
      'This shallow clone lacks the parent of HEAD, the base of a push.',
      `Fetch it: ${fetchHistory}`,
    );
  const note = "No base was given in CI and HEAD is the merge base, so the base is HEAD's first parent.";
  return parent ? { ...comparison, base: parent, baseName: 'HEAD^', note } : comparison;
}
