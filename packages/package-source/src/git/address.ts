import { gitUrl } from '../repository-url';
import { unknownTarget } from '../target';

export interface GitAddress {
  /** What git is given. It may hold the credentials that the user typed. */
  url: string;
  ref?: string;
  /** From a web page's address: a ref and then a path, where either may hold slashes. */
  refAndPath?: string;
  folder?: string;
}

// The pages of GitHub, GitLab, Bitbucket and Gitea.
const pages = [
  /^(\/[^/]+\/[^/]+)\/(tree|blob|raw|commits?|pull|releases\/tag|src\/(?:branch|tag|commit)|src)\/(.+)$/,
  /^(.+)\/-\/(tree|blob|raw|commits?|merge_requests|tags|releases)\/(.+)$/,
];

const decoded = (text: string) =>
  new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';

/** Reads a git URL in any form: `#ref`, `#ref&path:folder`, pip's `@ref#subdirectory=folder`, or a web page's. */
export function parseAddress(typed: string): GitAddress {
  const [location = '', ...hashes] = typed.split('#');
  const parsed = gitUrl(location);
  if (
    !parsed ||
    !/^(https?|ssh|git|file):$/.test(parsed.protocol) ||
    /^-/.test(parsed.username || parsed.host)
  )
    throw unknownTarget(typed);
  const parts = decoded(hashes.join('#')).split(/&|::/);
  const folder = parts.map((part) => /^(?:path:|subdirectory=)(.*)/.exec(part)?.[1]).find(Boolean);
  const ref = parts.find((part) => part && !/^(path:|subdirectory=|egg=|readme$)/.test(part));
  parsed.search = '';
  parsed.hostname = parsed.hostname.replace(/^www\.(?=github\.com$)/, '');
  const path = parsed.pathname.replace(/\/$/, '');
  const at = (pathname: string) => Object.assign(new URL(parsed), { pathname }).href;

  const isWeb = parsed.protocol.startsWith('http') && !path.endsWith('.git');
  const isGitHub = parsed.hostname === 'github.com';
  // GitHub has switched off the git protocol, which old manifests still name.
  if (isGitHub && parsed.protocol === 'git:') return parseAddress(typed.replace(/^(git\+)?git:/i, 'https:'));
  const [, repository, page, rest = ''] =
    (isWeb && pages.map((form) => form.exec(path)).findLast(Boolean)) || [];
  if (repository && (page === 'pull' || page === 'merge_requests'))
    return { url: at(repository), ref: `refs/${page.replace('_', '-')}/${parseInt(rest)}/head` };
  if (repository) return { url: at(repository), refAndPath: decoded(rest) };

  const withRef = parsed.protocol === 'file:' ? /^(.+\.git)@(.+)$/ : /^(.+\.git|(?:\/[^/@]+){2,})@(.+)$/;
  const [, before, pinned] = withRef.exec(path) ?? [];
  const whole = isWeb && isGitHub ? (before ?? path).split('/').slice(0, 3).join('/') : (before ?? path);
  // In `git@host:path` the path starts at the home folder, so that form is passed on as it is.
  const scp = /^(?:git\+)?(?:ssh:\/\/)?([\w.-]+@[\w.-]+:(?!\d+\/)[^@]*)/.exec(location)?.[1];
  return { url: scp ?? at(whole), ref: ref ?? (pinned && decoded(pinned)), folder };
}
