// defaultBase lies in nx.json, which a change can edit. So it is read from the trunk, which a change cannot.
import { defaultBaseIn } from '@skf/core/compass/settings';
import { jsonIn } from '../workspace/project-roots';
import { textsOf, versionAt } from './files';
import type { Git } from './git';
import { findCommits, firstKnown, isShallow, spellingsOf } from './refs';

export interface DefaultBase {
  /** Undefined where nothing names one. */
  name?: string;
  /** Set where this is not what the working tree's nx.json says. */
  note?: string;
}

export const usualTrunks = ['main', 'master'];

const nxJsonsAt = (git: Git, refs: string[]) =>
  textsOf(
    git,
    refs.map((ref) => versionAt(ref, 'nx.json')),
  );

const settingIn = (nxJson: string | undefined) => defaultBaseIn(jsonIn(nxJson));

export async function defaultBaseOf(git: Git, configured: string | undefined): Promise<DefaultBase> {
  const [atOriginHead, ...atUsual] = await nxJsonsAt(git, [
    'origin/HEAD',
    ...usualTrunks.flatMap(spellingsOf),
  ]);
  const agrees = (nxJson: string | undefined) => !nxJson || settingIn(nxJson) === configured;
  // Nearly always, and then it does not matter which of them is the trunk.
  if ((!configured || atUsual.some(Boolean)) && [atOriginHead, ...atUsual].every(agrees))
    return { name: configured };

  const trunk = await trunkOf(git);
  if (!trunk) return { name: configured };
  const merged = settingIn((await nxJsonsAt(git, spellingsOf(trunk))).find(Boolean));
  if (merged === configured) return { name: configured };
  // The change that repairs a default base that is gone must be able to pass.
  const name = (merged && (await firstKnown(git, [merged]))) || trunk;
  if (name === configured) return { name };
  const edit = configured ? `sets defaultBase to "${configured}"` : 'drops defaultBase';
  return { name, note: `nx.json ${edit}, but until ${trunk} does too, the default base is ${name}.` };
}

/** origin's default branch, main or master; failing those, the first default base that nx.json ever named. */
async function trunkOf(git: Git): Promise<string | undefined> {
  const [origin, originHead] = await Promise.all([
    git.run(['config', '--get-regexp', String.raw`^remote\.origin\.(url|fetch)$`]),
    git.run(['symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD']),
  ]);
  // A clone of a folder takes whatever was checked out there for origin's default branch.
  const isHosted = /\.url (?!file:)[^/\\\s]{2,}:/.test(origin);
  const hostsDefault = isHosted && originHead ? [originHead.trim().replace('refs/remotes/origin/', '')] : [];
  const trunk = await firstKnown(git, [...hostsDefault, ...usualTrunks]);
  if (trunk) return trunk;

  const [tip] = await findCommits(git, ['HEAD']);
  const edits = tip ? await git.run(['rev-list', '--topo-order', '--reverse', tip, '--', 'nx.json']) : '';
  const named = (await nxJsonsAt(git, edits.split('\n').filter(Boolean))).map(settingIn);
  // In a clone of part of a repository, a missing branch may only be unfetched.
  const isPartial = (origin !== '' && !origin.includes('*')) || (await isShallow(git));
  return isPartial
    ? (named[0] ?? 'main')
    : firstKnown(git, [...new Set(named.flatMap((name) => name ?? []))]);
}
