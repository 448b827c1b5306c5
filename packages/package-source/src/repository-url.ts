import { withoutCredentials } from '@skf/core/errors';
import { posix } from 'node:path';

const shorthandHosts: Record<string, string> = {
  github: 'github.com',
  gitlab: 'gitlab.com',
  bitbucket: 'bitbucket.org',
  gist: 'gist.github.com',
};

/** A token travels as a URL's login or in its query. */
export const withoutSecrets = (url: string) => withoutCredentials(url).replace(/\?[^#]*/, '');

/** A git address as a URL: `git+` dropped, and `github:o/r`, `o/r` and `git@host:o/r` spelled out. */
export function gitUrl(address: string): URL | undefined {
  const plain = address.trim().replace(/^git\+/i, '');
  const [, service = 'github', path] =
    /^(?:(github|gitlab|bitbucket|gist):(?!\/)|(?=\w[\w-]*\/[\w.-]+(?:#|$)))(.+)$/.exec(plain) ?? [];
  const spelled = path
    ? `https://${shorthandHosts[service]}/${path}`
    : plain
        .replace(/^(?:ssh:\/\/)?([\w.-]+@[\w.-]+):(?!\d+\/)\/?/, 'ssh://$1/')
        .replace(/^(?=(www\.)?(github\.com|gitlab\.com|bitbucket\.org)\/)/i, 'https://');
  return URL.parse(spelled) ?? undefined;
}

/** The repository's page, without credentials, ref or folder. Undefined for what has no web address. */
export function repositoryUrl(address: string | undefined): string | undefined {
  const url = address ? gitUrl(address) : undefined;
  if (!url?.hostname || !/^(https?|ssh|git):$/.test(url.protocol)) return undefined;
  const host = (url.protocol.startsWith('http') ? url.host : url.hostname)
    .toLowerCase()
    .replace(/^www\./, '');
  const isOwnerAndName = host === 'github.com' || host === 'bitbucket.org';
  const path = isOwnerAndName
    ? url.pathname.split('/').slice(0, 3).join('/')
    : url.pathname.replace(/\/(-|tree|blob)\/.*/, '');
  return `https://${host}${path.replace(/(\.git)?\/?$/, '')}`;
}

const lineLinks: Record<string, (commitAndPath: string, line: number) => string> = {
  'github.com': (file, line) => `/blob/${file}#L${line}`,
  'gitlab.com': (file, line) => `/-/blob/${file}#L${line}`,
  'bitbucket.org': (file, line) => `/src/${file}#lines-${line}`,
  'codeberg.org': (file, line) => `/src/commit/${file}#L${line}`,
};

/** Links to the lines of the files under a folder of a commit, on the hosts whose link form is known. */
export function lineLink(address: string, commit: string, folder: string) {
  const repository = repositoryUrl(address);
  const link = repository && lineLinks[new URL(repository).host];
  if (!link) return undefined;
  // Brackets would end a Markdown link.
  const encode = (step: string) => encodeURIComponent(step).replaceAll('(', '%28').replaceAll(')', '%29');
  return (file: string, line: number) =>
    repository + link(posix.join(commit, folder, file).split('/').map(encode).join('/'), line);
}

/** The repository among a package's links: the one labelled as its source, else one that is on a code host. */
export function repositoryAmong(links: [label: string, url: string][]): string | undefined {
  const labelled = links.find(([label]) =>
    /^(source|repository|sourcecode|github)$/i.test(label.replace(/[\W_]/g, '')),
  );
  const hosted = links
    .filter(([label]) => !/fund|sponsor|donat/i.test(label))
    .sort(([a], [b]) => Number(/home/i.test(b)) - Number(/home/i.test(a)))
    .find(([, url]) => (gitUrl(url)?.hostname.replace(/^www\./, '') ?? '') in lineLinks);
  return repositoryUrl((labelled ?? hosted)?.[1]);
}
