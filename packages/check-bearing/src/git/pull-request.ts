import { errorMessage, SkfError } from '@skf/core/errors';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Git } from './git';
import { commitOf, mergeBase } from './refs';

export interface PullRequest {
  number: string;
  title?: string;
  body?: string;
  labels: string[];
  /** Undefined where gh could not tell. */
  baseName?: string;
}

const pullUrl = /^(https?:\/\/[^/\s]+\/([^/\s]+\/[^/\s]+))\/pull\/(\d+)(?:[/?#]|$)/;

/** Up to six bare digits are a number; more are a commit. */
export const isPullRequest = (target: string) => /^(#\d+|\d{1,6})$/.test(target) || pullUrl.test(target);

/** Fetches a pull request and its base, as gh refuses the diff of a large one. gh only adds what it knows. */
export async function fetchPullRequest(
  git: Git,
  target: string,
  givenBase: string | undefined,
  defaultBase: string,
) {
  const [, url, repository, number = target.replace('#', '')] = pullUrl.exec(target) ?? [];
  const remote = (await remoteOf(git, repository)) ?? url ?? 'origin';
  const pullRequest = { number, ...(await askGh(git.root, url ? `${url}/pull/${number}` : number)) };
  const baseName = givenBase ?? pullRequest.baseName ?? defaultBase;
  const ref = `refs/skf/pull/${number}`;
  const refspecs = [
    `+refs/pull/${number}/head:${ref}/head`,
    ...(givenBase ? [] : [`+refs/heads/${baseName}:${ref}/base`]),
  ];
  await git
    .run(['fetch', '--no-tags', '--no-recurse-submodules', remote, ...refspecs])
    .catch((error: unknown) => {
      const cause = error instanceof SkfError ? error.problem : errorMessage(error);
      throw new SkfError(
        `Cannot fetch pull request #${number} from ${remote}: ${cause}`,
        'Check the number and your access.',
      );
    });
  const [head, tip] = await Promise.all([
    commitOf(git, `${ref}/head`),
    commitOf(git, givenBase ?? `${ref}/base`),
  ]);
  let base = await mergeBase(git, { name: baseName, commit: tip }, head);
  if (base === head)
    base = await mergeBase(git, { name: baseName, commit: await beforeMerge(git, head, tip) }, head);
  if (base === head)
    throw new SkfError(
      `Pull request #${number} is already part of ${baseName}.`,
      'Name the commit it started from with --base.',
    );
  return { pullRequest, baseName, base, head };
}

/** The base branch as it was before it took in this commit. */
async function beforeMerge(git: Git, head: string, tip: string): Promise<string> {
  const merges = await git.run(['rev-list', '--ancestry-path', '--merges', '--parents', `${head}..${tip}`]);
  return new RegExp(`^\\w+ (\\w+) ${head}$`, 'm').exec(merges)?.[1] ?? head;
}

/** The remote for this owner/name. For a bare number it is upstream, as for gh, since a fork has no pull refs. */
async function remoteOf(git: Git, repository: string | undefined): Promise<string | undefined> {
  const remotes = (await git.run(['remote', '-v'])).split('\n').map((line) => line.split(/\s+/));
  const names = (address = '') =>
    address
      .toLowerCase()
      .replace(/(\.git)?\/?$/, '')
      .split(/[:/]/)
      .slice(-2)
      .join('/') === repository?.toLowerCase();
  return remotes.find(([name, address]) => (repository ? names(address) : name === 'upstream'))?.[0];
}

async function askGh(cwd: string, pull: string): Promise<Omit<PullRequest, 'number'>> {
  try {
    const args = ['pr', 'view', pull, '--json', 'baseRefName,title,body,labels'];
    const { stdout } = await promisify(execFile)('gh', args, { cwd, timeout: 20_000 });
    const view = JSON.parse(stdout) as {
      baseRefName: string;
      title: string;
      body: string;
      labels: { name: string }[];
    };
    return {
      baseName: view.baseRefName,
      title: view.title,
      body: view.body,
      labels: view.labels.map(({ name }) => name),
    };
  } catch {
    return { labels: [] };
  }
}
