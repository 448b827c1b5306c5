const shorthandHosts: Record<string, string> = {
  github: 'github.com',
  gitlab: 'gitlab.com',
  bitbucket: 'bitbucket.org',
  gist: 'gist.github.com',
};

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
