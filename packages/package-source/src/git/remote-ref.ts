import { SkfError } from '@skf/core/errors';
import { patienceMs } from '@skf/core/http';
import { isInteractive } from '@skf/core/terminal';
import { rcompare, satisfies } from 'semver';
import type { GitAddress } from './address';
import { runGit } from './run-git';

export interface RemoteRef {
  /** Whole, unless the user gave only its start. */
  commit: string;
  /** What to fetch, such as `refs/tags/v1`. */
  fullName?: string;
  /** As it would be typed. */
  name?: string;
  /** What follows the ref in a web page's address. */
  path?: string;
}

export const isCommit = (text: string) => /^([\da-f]{40}|[\da-f]{64})$/.test(text);

/** A monorepo's tag names a package and its version: `pkg@5.0.0`, `pkg/v0.7.42`, `pkg-v1.2.0`, `pkg==1.0`. */
export function splitTag(tag: string): { name?: string; version?: string } {
  const [, name, version] = /^(?:(.+?)(?:[@/_-]|==))??v?(\d+\.\d[\w.+-]*)$/.exec(tag) ?? [];
  return { name, version };
}

async function listRefs(url: string, only: string | undefined): Promise<Map<string, string>> {
  const args = only ? ['--', url, only] : ['--heads', '--tags', '--', url];
  // In a terminal, git may be waiting for a password.
  const listing = await runGit(['ls-remote', ...args], url, {
    timeoutMs: patienceMs() * (isInteractive() ? 10 : 1.5),
  });
  // The commit of an annotated tag follows the tag itself, and so replaces it.
  return new Map(
    [...listing.matchAll(/^(\w+)\t(.+?)(?:\^\{\})?$/gm)].map(([, commit = '', name = '']) => [name, commit]),
  );
}

/** The commit that an address names. A ref that is not there is an error, never the default branch. */
export async function findRef(
  { url, ref, refAndPath }: GitAddress,
  packageName?: string,
): Promise<RemoteRef> {
  const steps = refAndPath?.split('/') ?? [ref ?? 'HEAD'];
  const readings = steps.map((_, at) => ({
    name: steps.slice(0, at + 1).join('/'),
    path: steps.slice(at + 1).join('/'),
  }));
  const [first = { name: 'HEAD', path: '' }] = readings;
  if (isCommit(first.name)) return { ...first, commit: first.name };
  const refs = await listRefs(url, /^(HEAD$|refs\/(?!heads|tags))/.test(first.name) ? first.name : undefined);
  for (const { name, path } of readings.toReversed()) {
    const fullName = [name, `refs/tags/${name}`, `refs/heads/${name}`].find((one) => refs.has(one));
    const commit = fullName && refs.get(fullName);
    if (commit) return { commit, fullName, name: name === 'HEAD' ? undefined : name, path };
  }
  if (/^[\da-f]{7,}$/.test(first.name)) return { ...first, commit: first.name };

  const tags = [...refs.keys()].flatMap((name) => /^refs\/tags\/(.+)/.exec(name)?.[1] ?? []);
  const fitting = ref ? tagsOfVersion(ref, tags, packageName) : [];
  const [name] = fitting;
  const commit = refs.get(`refs/tags/${name}`);
  if (commit && fitting.length === 1) return { commit, fullName: `refs/tags/${name}`, name };
  const choices =
    fitting.length > 0 ? fitting : [...refs.keys()].map((one) => one.replace(/^refs\/\w+\//, ''));
  throw new SkfError(
    `${url} has no ${first.name === 'HEAD' ? 'default branch' : `branch or tag ${refAndPath ?? ref}`}.`,
    choices.length > 0
      ? `Name one that it has, such as ${choices
          .slice(-8)
          .map((one) => `#${one}`)
          .join(', ')}.`
      : 'Check the address.',
  );
}

/** The tags that spell a version another way, or the newest in npm's `semver:RANGE`. */
function tagsOfVersion(ref: string, tags: string[], packageName: string | undefined): string[] {
  const all = tags.map((tag) => ({ tag, ...splitTag(tag) }));
  if (ref.startsWith('semver:')) {
    const inRange = all.filter(
      ({ name, version = '' }) => !name && satisfies(version, ref.slice('semver:'.length)),
    );
    return inRange
      .sort((a, b) => rcompare(a.version ?? '', b.version ?? ''))
      .slice(0, 1)
      .map(({ tag }) => tag);
  }
  const wanted = splitTag(ref);
  const same = all.filter(({ version }) => version && version === wanted.version);
  const owner = wanted.name ?? packageName;
  const own = same.filter(({ name }) => name && owner && `/${name}`.endsWith(`/${owner}`));
  const pools = wanted.name ? [own] : [own, same.filter(({ name }) => !name), packageName ? [] : same];
  return (pools.find(({ length }) => length > 0) ?? []).map(({ tag }) => tag);
}
